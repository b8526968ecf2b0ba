package dev.sortedparquet.parquet.internal.encode;

import dev.sortedparquet.encoding.PhysicalType;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The dictionaries of chunks that are done with them, whose arrays serve again. For any number of threads. */
public final class DictionaryPool {
    private final long maxBytes;
    private final Deque<ChunkDictionary> ofNumbers = new ConcurrentLinkedDeque<>();
    private final Deque<ChunkDictionary> ofBytes = new ConcurrentLinkedDeque<>();

    /** {@code maxBytes} bounds each dictionary's memory, its hash table included. */
    public DictionaryPool(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** An empty dictionary. */
    public ChunkDictionary take(PhysicalType type) {
        ChunkDictionary used = (type.isBinary() ? ofBytes : ofNumbers).pollFirst();
        return used == null ? ChunkDictionary.of(type, maxBytes) : used;
    }

    public void release(ChunkDictionary dictionary) {
        dictionary.clear();
        (dictionary instanceof BinaryChunkDictionary ? ofBytes : ofNumbers).addFirst(dictionary);
    }
}
