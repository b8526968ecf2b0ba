package dev.sortedparquet.parquet.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(ints = {1_000, 250_000, 500_000})
    void idleArraysAreDroppedWhenOthersNeedTheRoom(int otherLength) {
        PageArrays arrays = new PageArrays(1 << 20);
        byte[] first = arrays.take(100_000);
        release(arrays, first, 100_000);
        for (int i = 0; i < 1_000_000 / otherLength; i++) {
            arrays.take(otherLength);
        }

        assertThat(arrays.take(100_000)).isNotSameAs(first);
    }

    @Test
    void anArrayThatIsNotKeptGivesItsRoomBack() {
        PageArrays arrays = new PageArrays(1 << 20);
        release(arrays, arrays.take(1_000_000), 1_000_000);
        byte[] first = arrays.take(100_000);
        release(arrays, first, 100_000);

        assertThat(arrays.take(100_000)).isSameAs(first);
    }

    private static void release(PageArrays arrays, byte[] bytes, int length) {
        arrays.release(new Page(bytes, length, length, Encoding.PLAIN));
    }
}
