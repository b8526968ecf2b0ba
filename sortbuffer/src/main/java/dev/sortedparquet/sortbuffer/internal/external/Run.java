package dev.sortedparquet.sortbuffer.internal.external;

import dev.sortedparquet.sortbuffer.internal.buffer.SortedRows;
import java.nio.file.Path;

/** Sorted rows that wait to be merged. */
sealed interface Run {
    /** The memory that it takes while it is being merged. */
    long mergeBytes();

    /** Roughly what reading it costs: the size of its rows, which unlike that of a file does not depend on compression. */
    long weight();

    /** A spill file of this job. */
    record Spilled(Path file, int number, int pass, long weight, long mergeBytes) implements Run {}

    /** A sorted buffer, which takes {@code heldBytes} of memory from now on. */
    record Held(SortedRows rows, long heldBytes, long mergeBytes) implements Run {
        @Override
        public long weight() {
            return heldBytes;
        }
    }

    /** An input that is in order already. */
    record Presorted(ExternalSorter.SourceOpener opener, long weight, long mergeBytes) implements Run {}
}
