package dev.sortedparquet.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sortedparquet.loopback.FaultyProxy;
import dev.sortedparquet.loopback.Seaweed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The unpacked command on a real SeaweedFS, with nothing but the SDK's usual settings. */
class S3CommandTest {
    private final String prefix = UUID.randomUUID() + "/";
    private final String table = "s3://" + Seaweed.BUCKET + "/" + prefix + "t";

    @TempDir
    Path work;

    private Seaweed server;
    private FaultyProxy proxy;

    @BeforeEach
    void start() throws Exception {
        assumeTrue(Seaweed.isInstalled(), "SeaweedFS is not installed");
        server = Seaweed.shared();
        proxy = new FaultyProxy(server.endpoint());
    }

    @AfterEach
    void stop() throws IOException {
        if (proxy != null) {
            proxy.close();
        }
    }

    @Test
    void eachSubcommandTakesAUriAndAProfileIsEnough() throws Exception {
        ProcessBuilder job = load("append");
        job.environment()
                .keySet()
                .removeAll(List.of("AWS_ENDPOINT_URL", "AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
        Path profile = Files.writeString(
                work.resolve("config"),
                "[profile lake]\nendpoint_url = %s\naws_access_key_id = %s\naws_secret_access_key = %s\n"
                        .formatted(proxy.endpoint(), Seaweed.KEY, Seaweed.SECRET));
        job.environment()
                .putAll(Map.of(
                        "AWS_PROFILE",
                        "lake",
                        "AWS_CONFIG_FILE",
                        profile.toString(),
                        "SORTED_PARQUET_JAVA_OPTS",
                        "-Xshare:on"));
        assertThat(Run.of(job).quietOutput()).contains("20 rows");
        assertThat(Run.of(command("check", table)).quietOutput()).contains("20 rows, intact");
        assertThat(Run.of(command("cat", table + "/city=Boston/*.parquet")).quietOutput())
                .contains("Boston");
        assertThat(Run.of(command("inspect", table)).quietOutput()).contains("pickup");
        assertThat(Run.of(command("advise", table)).quietOutput()).contains(table);
    }

    @Test
    void anEndpointWithoutTlsLoadsNoCertificatesAndTheJobsClassesComeFromTheArchive() throws Exception {
        // Java 17 archives no class from a folder that has a space in its path.
        Run.of(new ProcessBuilder("cp", "-R", Distribution.home().toString(), work + "/copy"))
                .quietOutput();
        ProcessBuilder job = load("append").directory(work.toFile());
        job.command().set(0, work + "/copy/bin/sorted-parquet");
        job.environment().put("XDG_CACHE_HOME", work + "/cache");
        job.environment().put("SORTED_PARQUET_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
        Run.of(job).quietOutput();
        assertThat(Files.readString(work.resolve("classes.log")))
                .contains(
                        "BucketCommitter source: shared objects file", "UploadPartRequest source: shared objects file")
                .doesNotContain("TrustStoreManager");
    }

    @Test
    void anEndpointWithoutTlsIsReachedThroughTheEnvironmentsProxy() throws Exception {
        ProcessBuilder job = load("append");
        Seaweed.configure(job.environment(), server.endpoint());
        job.environment().put("HTTP_PROXY", proxy.endpoint().toString());
        assertThat(Run.of(job).quietOutput()).contains("20 rows");
        assertThat(proxy.requests())
                .isNotEmpty()
                .allMatch(request -> request.line().contains(server.endpoint().toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "TERM, PUT .*partNumber.*",
        "KILL, PUT .*partNumber.*",
        "KILL, POST .*Newark.*uploadId.*",
        "KILL, DELETE .*Newark.*parquet"
    })
    void afterASignalTheSameJobAddsItsRowsOnceAndNothingIsLeft(String signal, String line) throws Exception {
        Run.of(load("merge")).quietOutput();
        CountDownLatch reached = new CountDownLatch(1);
        CountDownLatch signalled = new CountDownLatch(1);
        proxy.follow(request -> {
            if (!request.line().matches(line)) {
                return FaultyProxy.Fault.NONE;
            }
            reached.countDown();
            signalled.await();
            return signal.equals("KILL") ? FaultyProxy.Fault.FAILED : FaultyProxy.Fault.NONE;
        });
        Process job = load("merge").start();
        assertThat(reached.await(1, TimeUnit.MINUTES))
                .as("a request like %s", line)
                .isTrue();
        Run.of(new ProcessBuilder("bash", "-c", "kill -$0 $1", signal, "" + job.pid()))
                .quietOutput();
        job.waitFor(1, TimeUnit.SECONDS);
        signalled.countDown();
        assertThat(job.waitFor()).isNotZero();
        assertThat(server.uploads(prefix).isEmpty()).isEqualTo(signal.equals("TERM") || line.startsWith("DELETE"));
        proxy.follow(request -> FaultyProxy.Fault.NONE);
        assertThat(Run.of(load("merge")).status()).isZero();
        assertThat(Run.of(command("check", table)).quietOutput()).contains("40 rows");
        assertThat(server.uploads(prefix)).isEmpty();
        assertThat(server.keys(prefix)).allMatch(key -> key.endsWith(".parquet") || key.equals("t/_SUCCESS"));
    }

    @ParameterizedTest
    @CsvSource({
        "s3://no-bucket/a.parquet, AWS_REGION, us-east-1, the bucket no-bucket does not exist",
        "s3://lake/a.parquet, AWS_SECRET_ACCESS_KEY, hidden, does not accept the AWS credentials",
        "s3://lake/a.parquet, AWS_SESSION_TOKEN, 'hidden\nhidden', stray characters",
        "s3://lake/a.parquet, AWS_SECRET_ACCESS_KEY, '', no AWS credentials",
        "s3://key:hidden/hidden@lake/a.parquet, AWS_REGION, us-east-1, keys or a port"
    })
    void aFailureIsOneLineAndShowsNoSecret(String uri, String variable, String value, String words) throws Exception {
        ProcessBuilder job = command("cat", uri);
        job.environment().put(variable, value);
        assertThat(Run.of(job).error()).contains(words);
        job.command().add("-v");
        assertThat(Run.of(job).err()).doesNotContain("hidden", Seaweed.SECRET);
    }

    private ProcessBuilder load(String mode) throws Exception {
        return command(
                "write",
                Distribution.trips(),
                "-k",
                "pickup",
                "--partition-by",
                "city",
                "--if-exists",
                mode,
                "-o",
                table);
    }

    private ProcessBuilder command(Object... arguments) throws Exception {
        ProcessBuilder job = Distribution.command(arguments);
        Seaweed.configure(job.environment(), proxy.endpoint());
        return job;
    }
}
