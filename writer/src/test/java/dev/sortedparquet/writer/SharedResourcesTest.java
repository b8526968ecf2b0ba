package dev.sortedparquet.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortedparquet.encoding.Batch;
import dev.sortedparquet.encoding.Field;
import dev.sortedparquet.encoding.LongVector;
import dev.sortedparquet.encoding.MemoryLimitException;
import dev.sortedparquet.encoding.Schema;
import dev.sortedparquet.encoding.testing.Batches;
import dev.sortedparquet.encoding.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that share a memory budget or an executor. */
class SharedResourcesTest extends WriterFixture {
    private static final Schema SCHEMA = Schema.of(ID);
    private static final int BATCH_ROWS = 100_000;

    @Test
    void aWriterSpillsToMakeRoomForOthers() throws IOException, SQLException {
        MemoryBudget budget = MemoryBudget.ofBytes(128 << 20);
        WriteOptions options = by("id").withMemoryBudget(budget);
        List<Path> files = List.of(newFile(), newFile(), newFile(), newFile(), newFile(), newFile());
        List<SortedWriter<Batch>> writers =
                new ArrayList<>(List.of(SortedParquet.to(files.get(0), options).batches(SCHEMA)));
        for (int i = 0; i < 10; i++) {
            writers.get(0).write(batch(i));
        }
        assertThat(budget.reservedBytes()).isEqualTo(64 << 20);
        assertThat(temp).isEmptyDirectory();

        for (Path file : files.subList(1, files.size())) {
            writers.add(SortedParquet.to(file, options).batches(SCHEMA));
        }
        for (int i = 10; i < 12; i++) {
            for (SortedWriter<Batch> writer : writers) {
                writer.write(batch(i));
            }
            assertThat(budget.reservedBytes()).isLessThanOrEqualTo(budget.totalBytes());
        }
        assertThat(names(temp)).as("the first writer's spills").hasSize(1);
        List<Long> limits = new ArrayList<>();
        for (SortedWriter<Batch> writer : writers) {
            limits.add(writer.finish().memoryLimitBytes());
        }
        assertThat(limits).isSorted().endsWith(64L << 20);
        assertThat(budget.reservedBytes()).isZero();
        assertSorted(files.get(0), 12 * BATCH_ROWS);
        assertSorted(files.get(5), 2 * BATCH_ROWS);
    }

    @Test
    void aWriterWhoseMinimumDoesNotFitIsRefusedAndNeverWaits() throws IOException {
        MemoryBudget budget = MemoryBudget.ofBytes(30 << 20);
        WriteOptions options = by("s").withMemoryBudget(budget);
        Schema schema = Schema.of(Field.string("s"));
        Batch large = Batches.of(schema, column("x".repeat(7 << 18)));
        try (SortedWriter<Batch> first = SortedParquet.to(newFile(), options).batches(schema);
                SortedWriter<Batch> second =
                        SortedParquet.to(newFile(), options).batches(schema)) {
            assertThatThrownBy(() -> SortedParquet.to(newFile(), options).batches(schema))
                    .isInstanceOf(MemoryLimitException.class)
                    .hasMessageContaining("3 writers that share it. Raise it to at least 37M");
            assertThatThrownBy(() -> second.write(large)).hasMessageContaining("row 1, which takes 1.8 MiB");
            first.write(large);
            assertThat(first.finish().rows()).isEqualTo(1);
        }
        assertThat(budget.reservedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pool", "stuck", "refusing", "direct"})
    void aCallersExecutorIsUsedButNeverWaitedFor(String kind) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        CountDownLatch release = new CountDownLatch(kind.equals("stuck") ? 1 : 0);
        pool.submit(() -> release.await(1, TimeUnit.HOURS));
        AtomicInteger offered = new AtomicInteger();
        Executor executor = task -> {
            offered.incrementAndGet();
            switch (kind) {
                case "refusing" -> throw new RejectedExecutionException();
                case "direct" -> task.run();
                default -> pool.execute(task);
            }
        };
        Path file = newFile();
        WriteOptions options = by("id").withExecutor(executor).withThreads(3).withMemoryLimitBytes(256 << 20);
        try (SortedWriter<Batch> writer = SortedParquet.to(file, options).batches(SCHEMA)) {
            for (int i = 0; i < 4; i++) {
                writer.write(batch(i));
            }
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("sorted-parquet"));
            writer.finish();
        }
        release.countDown();
        assertThat(pool.submit(() -> "still running").get()).isEqualTo("still running");
        pool.shutdown();
        assertThat(offered).hasPositiveValue();
        assertSorted(file, 4 * BATCH_ROWS);
    }

    private static Batch batch(int seed) {
        return Batch.of(
                BATCH_ROWS,
                LongVector.of(new SplittableRandom(seed).longs(BATCH_ROWS).toArray()));
    }

    private static void assertSorted(Path file, long rows) throws SQLException {
        assertThat(DuckDb.query(
                        "SELECT count(DISTINCT id), count(*) FILTER (id < before) FROM (SELECT id, lag(id) OVER () AS before FROM $1)",
                        file))
                .containsExactly(rows + "|0");
    }
}
