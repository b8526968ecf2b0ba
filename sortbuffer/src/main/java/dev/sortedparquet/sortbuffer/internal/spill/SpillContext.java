package dev.sortedparquet.sortbuffer.internal.spill;

import dev.sortedparquet.encoding.Workers;
import dev.sortedparquet.encoding.internal.work.ScratchPool;

/** What the readers and writers of one job's spill files share. Its owner closes {@code codecs}. */
public record SpillContext(Workers workers, ScratchPool<BlockCodec> codecs, BlockCompression compression) {
    /** Between uses each of a thread's buffers keeps at most {@code keptBytes}. */
    public static SpillContext of(Workers workers, long keptBytes, BlockCompression compression) {
        return new SpillContext(workers, new ScratchPool<>(() -> new BlockCodec(keptBytes)), compression);
    }
}
