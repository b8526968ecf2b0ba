package dev.sortedparquet.encoding.internal.bytes;

/**
 * Integers of one bit width laid end to end, least significant bit first, as in Parquet. Whole words are read and
 * written, so byte arrays need {@link Bytes#SLACK} after the packed data.
 */
public final class BitPacking {
    /** The widest value that lies within one eight-byte load wherever it starts. */
    public static final int MAX_SINGLE_LOAD_WIDTH = 56;

    private BitPacking() {}

    /** The bits needed for an unsigned value. */
    public static int width(long max) {
        return Long.SIZE - Long.numberOfLeadingZeros(max);
    }

    public static long mask(int width) {
        return width == Long.SIZE ? -1L : (1L << width) - 1;
    }

    public static long packedBytes(long count, int width) {
        return (count * width + 7) >>> 3;
    }

    /** Packs {@code values[i] - base}, each of which must fit the width. Returns the offset after the last byte. */
    public static int pack(long[] values, int from, int count, long base, int width, byte[] out, int offset) {
        int end = offset + (int) packedBytes(count, width);
        int at = offset;
        long pending = 0;
        int bits = 0;
        if (width > MAX_SINGLE_LOAD_WIDTH) {
            for (int i = from; i < from + count; i++) {
                long value = values[i] - base;
                pending |= value << bits;
                bits += width;
                if (bits >= Long.SIZE) {
                    Bytes.putLong(out, at, pending);
                    at += Long.BYTES;
                    bits -= Long.SIZE;
                    pending = bits == 0 ? 0 : value >>> (width - bits);
                }
            }
            Bytes.putLong(out, at, pending);
        } else if (width > 0) {
            int i = from;
            // Each store waits for the one before, so narrow values share one.
            for (; width <= MAX_SINGLE_LOAD_WIDTH / 2 && i + 1 < from + count; i += 2) {
                pending |= ((values[i] - base) | ((values[i + 1] - base) << width)) << bits;
                bits += 2 * width;
                Bytes.putLong(out, at, pending);
                at += bits >>> 3;
                pending >>>= bits & ~7;
                bits &= 7;
            }
            for (; i < from + count; i++) {
                pending |= (values[i] - base) << bits;
                bits += width;
                Bytes.putLong(out, at, pending);
                at += bits >>> 3;
                pending >>>= bits & ~7;
                bits &= 7;
            }
        }
        return end;
    }

    /** Packs values that are not negative and fit the width. Returns the offset after the last byte. */
    public static int pack(int[] values, int from, int count, int width, byte[] out, int offset) {
        int at = offset;
        long pending = 0;
        int bits = 0;
        int i = from;
        for (; width <= MAX_SINGLE_LOAD_WIDTH / 4 && i + 3 < from + count; i += 4) {
            pending |= (values[i]
                            | ((long) values[i + 1] << width)
                            | ((long) values[i + 2] << (2 * width))
                            | ((long) values[i + 3] << (3 * width)))
                    << bits;
            bits += 4 * width;
            Bytes.putLong(out, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        for (; i < from + count; i++) {
            pending |= (long) values[i] << bits;
            bits += width;
            Bytes.putLong(out, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        return offset + (int) packedBytes(count, width);
    }

    /**
     * Packs the values of {@code in} that a range of {@code indexes} names. They are at most {@link #MAX_SINGLE_LOAD_WIDTH}
     * bits wide, or 64.
     */
    public static void pick(byte[] in, int width, char[] indexes, int from, int count, byte[] out, int offset) {
        long mask = mask(width);
        int at = offset;
        long pending = 0;
        int bits = 0;
        int i = from;
        for (; width <= MAX_SINGLE_LOAD_WIDTH / 2 && i + 1 < from + count; i += 2) {
            int bit = indexes[i] * width;
            int next = indexes[i + 1] * width;
            pending |= (((Bytes.getLong(in, bit >>> 3) >>> (bit & 7)) & mask)
                            | (((Bytes.getLong(in, next >>> 3) >>> (next & 7)) & mask) << width))
                    << bits;
            bits += 2 * width;
            Bytes.putLong(out, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        long carried = width == Long.SIZE ? 0 : -1;
        for (; i < from + count; i++) {
            int bit = indexes[i] * width;
            pending |= ((Bytes.getLong(in, bit >>> 3) >>> (bit & 7)) & mask) << bits;
            bits += width;
            Bytes.putLong(out, at, pending);
            at += bits >>> 3;
            pending = (pending >>> (bits & ~7)) & carried;
            bits &= 7;
        }
    }

    /** Unpacks {@code count} values that start {@code firstBit} bits into the array, adding {@code base} to each. */
    public static void unpack(byte[] in, long firstBit, int width, long base, long[] out, int from, int count) {
        long mask = mask(width);
        long bit = firstBit;
        if (width > MAX_SINGLE_LOAD_WIDTH) {
            for (int i = from; i < from + count; i++, bit += width) {
                int at = (int) (bit >>> 3);
                int shift = (int) bit & 7;
                long high = ((in[at + Long.BYTES] & 0xFFL) << 1) << (63 - shift);
                out[i] = base + (((Bytes.getLong(in, at) >>> shift) | high) & mask);
            }
        } else {
            for (int i = from; i < from + count; i++, bit += width) {
                out[i] = base + ((Bytes.getLong(in, (int) (bit >>> 3)) >>> (bit & 7)) & mask);
            }
        }
    }

    /** Unpacks {@code count} values of at most 32 bits that start {@code firstBit} bits into the array. */
    public static void unpack(byte[] in, long firstBit, int width, int[] out, int from, int count) {
        long mask = mask(width);
        long bit = firstBit;
        for (int i = from; i < from + count; i++, bit += width) {
            out[i] = (int) ((Bytes.getLong(in, (int) (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }
}
