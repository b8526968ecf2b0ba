package dev.sortedparquet.s3;

import static dev.sortedparquet.sortbuffer.SortKey.asc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sortedparquet.encoding.TableLogException;
import dev.sortedparquet.encoding.testing.DuckDb;
import dev.sortedparquet.loopback.FaultyProxy.Fault;
import dev.sortedparquet.loopback.Seaweed;
import dev.sortedparquet.parquet.ParquetInput;
import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.writer.FileCheck;
import dev.sortedparquet.writer.IfExists;
import dev.sortedparquet.writer.SortedParquet;
import dev.sortedparquet.writer.WriteOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S3ReadingTest extends LakeFixture {
    private static final String NOISE =
            "SELECT hash(i) % 1000000 AS n, hash(i + 1) AS a, md5(i::VARCHAR) AS b, hash(i + 2) AS c FROM range(500000) t(i)";

    @Test
    void overAThousandObjectsTakeARequestEach() throws Exception {
        int count = 1100;
        byte[] bytes = Files.readAllBytes(upload("one.parquet", "SELECT 7 AS n", ""));
        IntStream.range(0, count)
                .parallel()
                .forEach(i -> server.put(prefix + "in/p=" + i % 50 + "/" + i + ".parquet", bytes));
        Path output = work.resolve("out.parquet");
        SortedParquet.to(output, ONE_FILE).sort(files("in"));
        assertThat(DuckDb.query("SELECT count(*), sum(n), count(DISTINCT p) FROM $1", output))
                .containsExactly("1100|7700|50");
        assertThat(proxy.requests().size()).isBetween(count, count + 5);
        write("in", WriteOptions.sortedBy(asc("n")).withFileRows(10).withIfExists(IfExists.REPLACE), 1);
        assertThat(server.keys(prefix + "in/")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "a+b", "100%", "%41", "a&b=c", "é世界😀", "a?b#c", "<x>'\"", "a[1]*", "tab\there"})
    void anyKeyIsAName(String name) throws Exception {
        server.put(prefix + name + "/in " + name + ".csv", "n\n2\n1\n".getBytes(UTF_8));
        server.put(prefix + name + "/", new byte[0]);
        SortedParquet.to(at("out/" + name + ".parquet"), ONE_FILE.withColumns(List.of("n")))
                .sort(files(name));
        assertThat(read("out/" + name)).isEqualTo("1 2");
        for (IfExists mode : List.of(IfExists.ERROR, IfExists.REPLACE)) {
            write("t " + name.replace('=', '-'), PARTITIONED.withIfExists(mode), 4, mode.ordinal() * 2 + 1);
        }
        assertThat(read("t ")).isEqualTo("4 3");
        assertNothingIsLeft(name);
    }

    @ParameterizedTest
    @CsvSource({"512, 50000", "512, 500000", "24, 50000", "24, 500000"})
    void aLargeFileComesInLargeRangesOfOneVersion(long limitMib, int groupRows) throws Exception {
        Path local = upload("in.parquet", NOISE, "(ROW_GROUP_SIZE " + groupRows + ")");
        Path input = groupRows == 500000 ? work.resolve("paged.parquet") : local;
        if (!input.equals(local)) {
            SortedParquet.to(input, WriteOptions.sortedBy(asc("c")).withMemoryLimitBytes(512 << 20))
                    .sort(ParquetInput.of(local));
            server.put(prefix + "in.parquet", Files.readAllBytes(input));
        }
        assertSortsLikeItsLocalCopy(input, limitMib);
        assertThat(proxy.requests())
                .filteredOn(request -> request.line().contains("in.parquet"))
                .hasSizeLessThan(limitMib == 512 ? 16 : 400)
                .allMatch(request -> !request.header("If-Match").isEmpty()
                        && !request.header("Range").isEmpty());
        assertThat(proxy.replyBytes()).isLessThan((long) (Files.size(input) * (limitMib == 512 ? 1.05 : 2)));
    }

    @ParameterizedTest
    @CsvSource({"512, 12", "24, 100"})
    void smallRowGroupsShareARequest(long limitMib, int mostRequests) throws Exception {
        Path local = upload("in.parquet", NOISE, "(ROW_GROUP_SIZE 2048)");
        assertThat(DuckDb.query("SELECT num_row_groups FROM parquet_file_metadata($1)", local))
                .containsExactly("245");
        assertSortsLikeItsLocalCopy(local, limitMib);
        assertThat(proxy.requests())
                .filteredOn(request -> request.line().contains("in.parquet"))
                .hasSizeLessThanOrEqualTo(mostRequests);
        assertThat(proxy.replyBytes()).isLessThan((long) (Files.size(local) * 1.05));
    }

    @Test
    void theFoldersAboveTheInputAndTheOutputAreListedOnceAndSideBySide() throws Exception {
        upload("a/b/in.parquet", "SELECT 7 AS n", "");
        List<String> folders = List.of("", prefix, prefix + "a/", prefix + "a/b/", prefix + "c/");
        CountDownLatch all = new CountDownLatch(folders.size());
        proxy.follow(request -> {
            all.countDown();
            return all.await(10, TimeUnit.SECONDS) ? Fault.NONE : new Fault("OneByOne", 400, "");
        });
        SortedParquet.to(at("c/out.parquet"), ONE_FILE).sort(files("a/b/in.parquet"));
        assertThat(read("c/")).isEqualTo("7");
        assertThat(proxy.requests().stream()
                        .map(request -> URLDecoder.decode(request.line(), UTF_8))
                        .filter(line -> line.contains("list-type"))
                        .map(line -> line.replaceFirst(".*prefix=", "")))
                .containsExactlyInAnyOrderElementsOf(folders);
    }

    @Test
    void onlyTheWantedColumnsAreFetched() throws Exception {
        Path local = upload("in.parquet", NOISE, "");
        SortedParquet.to(work.resolve("out.parquet"), ONE_FILE.withColumns(List.of("n")))
                .sort(files("in.parquet"));
        long wanted = Long.parseLong(DuckDb.query(
                        "SELECT sum(total_compressed_size) FROM parquet_metadata($1) WHERE path_in_schema = 'n'", local)
                .get(0));
        assertThat(proxy.replyBytes()).isBetween(wanted, wanted + 200_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.csv", "in.csv.gz"})
    void longTextIsReadAhead(String name) throws Exception {
        Path local = upload(name, NOISE, "");
        Path output = work.resolve("out.parquet");
        SortedParquet.to(output, ONE_FILE.withMemoryLimitBytes(512 << 20)).sort(files(name));
        assertThat(DuckDb.query("SELECT count(*), sum(n), max(b) FROM $1", output))
                .isEqualTo(DuckDb.query("SELECT count(*), sum(n), max(b) FROM $1", local));
        assertThat(proxy.requests()).hasSizeLessThan(40);
    }

    @Test
    void anObjectThatIsReplacedMeanwhileIsNeverMixed() throws Exception {
        byte[] other = Files.readAllBytes(upload("other.parquet", NOISE.replace("hash(i)", "hash(-i)"), ""));
        upload("in.parquet", NOISE, "");
        AtomicInteger reads = new AtomicInteger();
        proxy.follow(request -> {
            if (request.line().contains("in.parquet") && reads.incrementAndGet() == 2) {
                server.put(prefix + "in.parquet", other);
            }
            return Fault.NONE;
        });
        assertThatThrownBy(() -> SortedParquet.to(at("out.parquet"), ONE_FILE.withMemoryLimitBytes(48 << 20))
                        .sort(files("in.parquet")))
                .hasMessageContainingAll("in.parquet", "changed after the job began");
        assertThat(read("out")).isEmpty();
        assertNothingIsLeft("");
    }

    @Test
    void aTableWithALogIsRefused() throws Exception {
        write("t", PARTITIONED, 1);
        server.put(prefix + "t/_delta_log/0.json", new byte[1]);
        assertThatThrownBy(() -> FileCheck.of(files("t/part=1/*.parquet"))).isInstanceOf(TableLogException.class);
        assertThatThrownBy(() -> write("t", PARTITIONED.withIfExists(IfExists.REPLACE), 2))
                .hasMessageContaining("Delta");
        assertThat(FileCheck.of(files("t").withIgnoredTableLog()).rows()).isEqualTo(1);
    }

    @Test
    void aPolicyThatGrantsOnePrefixIsEnough() throws Exception {
        String mine = prefix + "mine/t/";
        proxy.follow(request -> URLDecoder.decode(request.line(), UTF_8).contains(mine)
                ? Fault.NONE
                : new Fault("AccessDenied", 403, ""));
        write("mine/t", PARTITIONED, 1, 2);
        write("mine/t", PARTITIONED.withIfExists(IfExists.MERGE), 3);
        assertThat(FileCheck.of(files("mine/t")).rows()).isEqualTo(3);
        assertThatThrownBy(() -> FileCheck.of(files("theirs"))).hasMessageContaining("permission denied");
    }

    @ParameterizedTest
    @CsvSource({
        "AccessDenied, 403, permission denied",
        "ExpiredToken, 400, have expired. Renew",
        "PermanentRedirect, 301, Set AWS_REGION=eu-north-1.",
        "AuthorizationHeaderMalformed, 400, Set AWS_REGION=eu-north-1.",
        "NoSuchBucket, 404, the bucket lake does not exist",
        "Odd, 400, answered 400 Odd"
    })
    void aRefusalHasOneClearMessageWithoutTheRequest(String code, int status, String words) {
        proxy.follow(request -> new Fault(code, status, "x-amz-bucket-region: eu-north-1"));
        for (Io.Step job : List.<Io.Step>of(
                () -> FileCheck.of(files("in.parquet")),
                () -> FileCheck.of(files("in/*.parquet")),
                () -> ParquetInput.of(at("in.parquet")),
                () -> write("out.parquet", ONE_FILE, 1))) {
            Throwable failure = catchThrowable(job::run);
            StringWriter trace = new StringWriter();
            assertThat(failure).isInstanceOf(IOException.class).hasMessageContainingAll("s3://lake/", words);
            failure.printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).doesNotContain(Seaweed.KEY);
        }
    }

    private void assertSortsLikeItsLocalCopy(Path copy, long limitMib) throws IOException {
        WriteOptions options = ONE_FILE.withMemoryLimitBytes(limitMib << 20);
        SortedParquet.to(work.resolve("remote.parquet"), options).sort(files("in.parquet"));
        SortedParquet.to(work.resolve("local.parquet"), options).sort(ParquetInput.of(copy));
        assertThat(work.resolve("remote.parquet")).hasSameBinaryContentAs(work.resolve("local.parquet"));
    }
}
