package dev.sortedparquet.parquet.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.Test;

class PageArraysTest {
    @Test
    void aReleasedArrayServesOnePageOfAboutItsLength() {
        PageArrays arrays = new PageArrays(1 << 20);
        byte[] first = arrays.take(100_000);
        release(arrays, first, 100_000);

        assertThat(first.length).isBetween(100_000, 106_250);
        assertThat(arrays.take(50_000)).isNotSameAs(first);
        assertThat(arrays.take(100_001)).isSameAs(first);
        assertThat(arrays.take(100_001)).isNotSameAs(first);
    }

    @Test
    void idleArraysAreDroppedWhenOthersNeedTheRoom() {
        PageArrays arrays = new PageArrays(1 << 20);
        byte[] first = arrays.take(100_000);
        release(arrays, first, 100_000);
        for (int i = 0; i < 4; i++) {
            arrays.take(250_000);
        }

        assertThat(arrays.take(100_000)).isNotSameAs(first);
    }

    private static void release(PageArrays arrays, byte[] bytes, int length) {
        arrays.release(new Page(bytes, length, length, Encoding.PLAIN));
    }
}
