package dev.sortedparquet.encoding.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BytesTest {
    @Test
    void aSharedStartEndsAtTheFirstDifferenceOrTheLengthEvenAtAnArraysEnd() {
        for (int size = 0; size < 20; size++) {
            for (int differing = 0; differing <= size; differing++) {
                byte[] a = new byte[3 + size];
                byte[] b = new byte[1 + size + Bytes.SLACK];
                b[1 + differing] = -128;
                for (int length = 0; length <= size; length++) {
                    assertThat(Bytes.sharedLength(a, 3, b, 1, length)).isEqualTo(Math.min(length, differing));
                    assertThat(Bytes.sharedLength(b, 1, a, 3, length)).isEqualTo(Math.min(length, differing));
                }
            }
        }
    }
}
