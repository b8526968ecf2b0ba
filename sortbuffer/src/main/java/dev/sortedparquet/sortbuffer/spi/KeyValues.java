package dev.sortedparquet.sortbuffer.spi;

import dev.sortedparquet.encoding.Batch;
import dev.sortedparquet.encoding.BinaryVector;
import dev.sortedparquet.encoding.DictionaryVector;
import dev.sortedparquet.encoding.LongVector;
import dev.sortedparquet.encoding.Vector;
import dev.sortedparquet.encoding.spi.bytes.Bytes;
import dev.sortedparquet.encoding.spi.vector.RowBytes;
import dev.sortedparquet.encoding.spi.vector.VectorBuffer;
import dev.sortedparquet.encoding.spi.vector.Window;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The normalized keys of some rows, ready to be compared with those of others. */
public final class KeyValues {
    private final Column[] columns;

    /** {@code vectors} has each key's own vector. Those that are not normal are rewritten into {@code buffers}. */
    public KeyValues(SortOrder order, IntFunction<Vector> vectors, IntFunction<VectorBuffer> buffers) {
        columns = new Column[order.keys().size()];
        for (int i = 0; i < columns.length; i++) {
            KeyColumn key = order.keys().get(i);
            Vector vector = vectors.apply(i);
            columns[i] = new Column(
                    key,
                    key.isNormal() ? vector : KeyNormalizer.normalize(key, vector, 0, vector.size(), buffers.apply(i)));
        }
    }

    /** A key that has a vector of one row for each column. */
    public static KeyValues of(SortOrder order, List<Vector> key) {
        return new KeyValues(order, key::get, column -> new VectorBuffer());
    }

    /** The keys of all rows of a batch, for as long as that is valid. */
    public static KeyValues ofBatch(SortOrder order, Batch batch) {
        return new KeyValues(
                order, key -> batch.vector(order.keys().get(key).leaf().index()), key -> new VectorBuffer());
    }

    /** The key of one row of a window, as row 0 of the result. It stays valid after the window is released. */
    public static KeyValues ofRow(SortOrder order, Window window, int row) {
        return of(order, order.keyOf(window, row));
    }

    /** The keys of all rows of a window, in two buffers for each key. */
    public static KeyValues ofWindow(SortOrder order, Window window, List<VectorBuffer> buffers) {
        return new KeyValues(
                order,
                key -> window.gather(order.keys().get(key).leaf().index(), 0, window.rowCount(), buffers.get(2 * key)),
                key -> buffers.get(2 * key + 1));
    }

    /** Negative if {@code row} sorts before the other's row, 0 if their keys tie. */
    public int compare(int row, KeyValues other, int otherRow) {
        for (int i = 0; i < columns.length; i++) {
            int result = columns[i].compare(row, other.columns[i], otherRow);
            if (result != 0) {
                return result;
            }
        }
        return 0;
    }

    /** Whether a row's key differs from the one before it. Before row 0 comes row 0 of {@code previous}, or nothing. */
    public boolean startsRun(int row, @Nullable KeyValues previous) {
        return row > 0 ? compare(row, this, row - 1) != 0 : previous == null || compare(0, previous, 0) != 0;
    }

    /** A hash of each of the first {@code rows}. Rows whose keys tie have the same. */
    public long[] hashes(int rows) {
        long[] hashes = new long[rows];
        for (Column column : columns) {
            for (int from = 0; from < rows; from += RowBytes.STEP) {
                column.addHashes(from, Math.min(rows, from + RowBytes.STEP), hashes);
            }
        }
        return hashes;
    }

    /** How many leading bytes of the first key two rows share, up to {@code limit}; 0 for numbers and nulls. */
    public int sharedBytes(int row, KeyValues other, int otherRow, int limit) {
        Column a = columns[0];
        Column b = other.columns[0];
        if (!a.binary || a.isNull(row) || b.isNull(otherRow)) {
            return 0;
        }
        int length = Math.min(limit, Math.min(a.length(row), b.length(otherRow)));
        return Bytes.sharedLength(a.bytes, a.start(row), b.bytes, b.start(otherRow), length);
    }

    /** For a range of rows, words whose top bit orders a key's nulls and values. */
    public void nullWords(int key, int from, int count, long[] out) {
        Column column = columns[key];
        long ofValue = column.nullSide < 0 ? Long.MIN_VALUE : 0;
        for (int i = 0; i < count; i++) {
            out[i] = column.isNull(from + i) ? ofValue ^ Long.MIN_VALUE : ofValue;
        }
    }

    /** Words whose top {@code bits} order a key of numbers that fit so many, as unsigned. A null's is 0. */
    public void numberWords(int key, int from, int count, int bits, long[] out) {
        Column column = columns[key];
        long flip = (column.direction < 0 ? Long.MAX_VALUE : Long.MIN_VALUE) & (-1L << -bits);
        for (int i = 0; i < count; i++) {
            out[i] = column.isNull(from + i) ? 0 : (column.longs[from + i] << -bits) ^ flip;
        }
    }

    /** Words that order a key of byte strings by the eight bytes from {@code offset}, padded with zeros. A null's is 0. */
    public void textWords(int key, int from, int count, int offset, long[] out) {
        Column column = columns[key];
        long flip = column.direction < 0 ? -1 : 0;
        for (int i = 0; i < count; i++) {
            if (column.isNull(from + i)) {
                out[i] = 0;
            } else {
                int left = column.length(from + i) - offset;
                out[i] =
                        flip ^ (left <= 0 ? 0 : Bytes.leadingWord(column.bytes, column.start(from + i) + offset, left));
            }
        }
    }

    /** One class for every kind of vector, so that the comparison inlines. */
    private static final class Column {
        private static final byte[] NO_BYTES = {};
        private static final int[] NO_OFFSETS = {};
        private static final long[] NO_LONGS = {};
        private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

        private final int direction;
        private final int nullSide;
        private final boolean binary;
        private final byte @Nullable [] nullDepths;
        private final long[] longs;
        private final int @Nullable [] codes;
        private final byte[] bytes;
        private final int[] offsets;

        Column(KeyColumn key, Vector vector) {
            direction = key.descending() ? -1 : 1;
            nullSide = key.nullsFirst() ? -1 : 1;
            binary = key.isNormallyBinary();
            nullDepths = vector.levels().nullDepths();
            longs = vector instanceof LongVector values ? values.values() : NO_LONGS;
            codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
            Vector entries = vector instanceof DictionaryVector coded ? coded.dictionary() : vector;
            bytes = entries instanceof BinaryVector values ? values.bytes() : NO_BYTES;
            offsets = entries instanceof BinaryVector values ? values.offsets() : NO_OFFSETS;
        }

        boolean isNull(int row) {
            return nullDepths != null && nullDepths[row] != 0;
        }

        int start(int row) {
            return offsets[codes == null ? row : codes[row]];
        }

        int length(int row) {
            int entry = codes == null ? row : codes[row];
            return offsets[entry + 1] - offsets[entry];
        }

        void addHashes(int from, int to, long[] hashes) {
            boolean plain = !binary && nullDepths == null;
            for (int row = from; row < to; row++) {
                hashes[row] = plain ? mix(hashes[row], longs[row]) : hash(row, hashes[row]);
            }
        }

        private long hash(int row, long seed) {
            if (isNull(row) || !binary) {
                return mix(seed, isNull(row) ? MULTIPLIER : longs[row]);
            }
            long hash = mix(seed, length(row));
            int end = start(row) + length(row);
            for (int at = start(row); at < end; at += Long.BYTES) {
                hash = mix(hash, Bytes.leadingWord(bytes, at, end - at));
            }
            return hash;
        }

        private static long mix(long hash, long value) {
            long mixed = (hash ^ value) * MULTIPLIER;
            return (mixed ^ (mixed >>> 32)) * MULTIPLIER;
        }

        int compare(int row, Column other, int otherRow) {
            boolean isNull = isNull(row);
            boolean otherIsNull = other.isNull(otherRow);
            if (isNull || otherIsNull) {
                return isNull == otherIsNull ? 0 : isNull ? nullSide : -nullSide;
            }
            if (!binary) {
                return direction * Long.compare(longs[row], other.longs[otherRow]);
            }
            int a = codes == null ? row : codes[row];
            int b = other.codes == null ? otherRow : other.codes[otherRow];
            return direction
                    * Arrays.compareUnsigned(
                            bytes, offsets[a], offsets[a + 1], other.bytes, other.offsets[b], other.offsets[b + 1]);
        }
    }
}
