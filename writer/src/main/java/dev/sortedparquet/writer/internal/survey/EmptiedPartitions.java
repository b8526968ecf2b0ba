package dev.sortedparquet.writer.internal.survey;

import dev.sortedparquet.encoding.InvalidInputException;
import dev.sortedparquet.encoding.Leaf;
import dev.sortedparquet.encoding.spi.types.ValueText;
import dev.sortedparquet.encoding.spi.vector.VectorBuffer;
import dev.sortedparquet.encoding.spi.vector.Window;
import dev.sortedparquet.sortbuffer.spi.KeyColumn;
import dev.sortedparquet.sortbuffer.spi.KeyValues;
import dev.sortedparquet.sortbuffer.spi.SortOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a replacement of partitions that deletes all its rows in one. No file would replace that partition, so its old rows would stay. */
final class EmptiedPartitions {
    private final SortOrder partitions;
    private final List<VectorBuffer> buffers;
    private @Nullable KeyValues previous;

    /** The values of the present partition, for as long as none of its rows has survived. */
    private @Nullable List<String> emptied;

    EmptiedPartitions(SortOrder partitions) {
        this.partitions = partitions;
        this.buffers = Stream.generate(VectorBuffer::new)
                .limit(2L * partitions.keys().size())
                .toList();
    }

    /** Takes the next rows in the order of their partitions. */
    void add(Window window, BitSet survivors) throws InvalidInputException {
        KeyValues values = KeyValues.ofWindow(partitions, window, buffers);
        for (int row = 0; row < window.rowCount(); row++) {
            if (values.startsRun(row, previous)) {
                finish();
                emptied = survivors.get(row) ? null : describe(window, row);
            } else if (survivors.get(row)) {
                emptied = null;
            }
        }
        previous = KeyValues.ofRow(partitions, window, window.rowCount() - 1);
    }

    void finish() throws InvalidInputException {
        if (emptied != null) {
            throw new InvalidInputException(
                    "Cannot replace the partition " + String.join(", ", emptied)
                            + ": all its new rows are deleted, so its old ones would stay. Merge the rows, or replace the whole table.");
        }
    }

    private List<String> describe(Window window, int row) {
        List<String> values = new ArrayList<>();
        for (KeyColumn key : partitions.keys()) {
            Leaf leaf = key.leaf();
            values.add(ValueText.brief(
                    ValueText.of(leaf.field(), window.gather(leaf.index(), row, row + 1, new VectorBuffer()), 0)));
        }
        return values;
    }
}
