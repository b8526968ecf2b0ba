package dev.sortedparquet.encoding.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitPackingTest {
    @Test
    void everyWidthPacksAsOneLittleEndianNumber() {
        Random random = new Random(1);
        for (int width = 0; width <= 64; width++) {
            long[] values = new long[1 + random.nextInt(70)];
            BigInteger expected = BigInteger.ZERO;
            for (int i = 0; i < values.length; i++) {
                BigInteger bits = new BigInteger(width, random);
                values[i] = bits.longValue() - 5;
                expected = expected.or(bits.shiftLeft(i * width));
            }
            byte[] packed = new byte[3 + 8 * values.length + Bytes.SLACK];
            int end = BitPacking.pack(values, 0, values.length, -5, width, packed, 3);
            for (int at = 3; at < end; at++) {
                assertThat(packed[at])
                        .as("width %d", width)
                        .isEqualTo(expected.shiftRight(8 * (at - 3)).byteValue());
            }
            long[] unpacked = new long[values.length];
            BitPacking.unpack(packed, 24, width, -5, unpacked, 0, values.length);
            assertThat(unpacked).as("width %d", width).isEqualTo(values);
        }
    }

    @Test
    void pickedValuesArePackedAsIfGivenInThatOrder() {
        Random random = new Random(2);
        for (int width = 0; width <= 64; width = width == BitPacking.MAX_SINGLE_LOAD_WIDTH ? 64 : width + 1) {
            long mask = BitPacking.mask(width);
            long[] values = random.longs(200).map(value -> value & mask).toArray();
            byte[] packed = new byte[8 * values.length + Bytes.SLACK];
            BitPacking.pack(values, 0, values.length, 0, width, packed, 0);
            for (int count : new int[] {1, 64, 77}) {
                char[] indexes = new char[5 + count];
                long[] expected = new long[count];
                for (int i = 0; i < count; i++) {
                    indexes[5 + i] = (char) random.nextInt(values.length);
                    expected[i] = values[indexes[5 + i]];
                }
                byte[] picked = new byte[3 + 8 * count + Bytes.SLACK];
                BitPacking.pick(packed, width, indexes, 5, count, picked, 3);
                long[] unpacked = new long[count];
                BitPacking.unpack(picked, 24, width, 0, unpacked, 0, count);
                assertThat(unpacked).as("width %d", width).isEqualTo(expected);
            }
        }
    }
}
