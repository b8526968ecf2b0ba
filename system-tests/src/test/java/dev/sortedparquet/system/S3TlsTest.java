package dev.sortedparquet.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sortedparquet.encoding.testing.DuckDb;
import dev.sortedparquet.loopback.FaultyProxy;
import dev.sortedparquet.loopback.Seaweed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command on an https endpoint, as Amazon's are: SeaweedFS behind a proxy with a certificate of its own. */
class S3TlsTest {
    private static final String PASSWORD = "dummy-password";

    private final String prefix = UUID.randomUUID() + "/";
    private final String lake = "s3://" + Seaweed.BUCKET + "/" + prefix;

    @TempDir
    Path work;

    private Seaweed server;

    @BeforeEach
    void start() throws Exception {
        assumeTrue(Seaweed.isInstalled(), "SeaweedFS is not installed");
        server = Seaweed.shared();
    }

    @Test
    void aFileOfSeveralPartsIsReadAndWritten() throws Exception {
        Path input = work.resolve("in.parquet");
        DuckDb.execute("COPY (SELECT hash(i) AS h, 1999999 - i AS n FROM range(2000000) t(i)) TO $1", input);
        server.put(prefix + "in.parquet", Files.readAllBytes(input));
        try (FaultyProxy secure = certifiedFor("ip:127.0.0.1")) {
            Run.of(command(secure, true, "write", lake + "in.parquet", "-k", "n", "-o", lake + "out.parquet"))
                    .quietOutput();
            assertThat(secure.requests()).anyMatch(request -> request.line().contains("partNumber=2"));
        }
        Path output = Files.write(work.resolve("out.parquet"), server.get(prefix + "out.parquet"));
        assertThat(DuckDb.query(
                        "SELECT count(*) FROM read_parquet($1, file_row_number = true)"
                                + " WHERE n = file_row_number AND h = hash(1999999 - n)",
                        output))
                .containsExactly("2000000");
    }

    @ParameterizedTest
    @CsvSource({"ip:127.0.0.1, false", "dns:other.invalid, true"})
    void aCertificateThatIsUnknownOrAnothersIsRefused(String name, boolean trusted) throws Exception {
        try (FaultyProxy secure = certifiedFor(name)) {
            assertThat(Run.of(command(secure, trusted, "cat", lake + "in.parquet"))
                            .error())
                    .contains("there is no secure connection to 127.0.0.1");
            assertThat(secure.requests()).isEmpty();
        }
    }

    @Test
    void theEnvironmentsProxyForHttpsIsAskedForATunnel() throws Exception {
        try (FaultyProxy secure = certifiedFor("ip:127.0.0.1");
                FaultyProxy gate = new FaultyProxy(server.endpoint())) {
            gate.follow(request -> FaultyProxy.Fault.FAILED);
            ProcessBuilder job = command(secure, true, "cat", lake + "in.parquet");
            job.environment().put("HTTPS_PROXY", gate.endpoint().toString());
            assertThat(Run.of(job).status()).isNotZero();
            assertThat(gate.requests())
                    .extracting(FaultyProxy.Request::line)
                    .containsOnly("CONNECT " + secure.endpoint().getAuthority());
            assertThat(secure.requests()).isEmpty();
        }
    }

    private FaultyProxy certifiedFor(String name) throws Exception {
        Path store = work.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        ProcessBuilder make = new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=lake",
                "-ext",
                "san=" + name,
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD);
        assertThat(Run.of(make).status()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return new FaultyProxy(server.endpoint(), tls.getServerSocketFactory());
    }

    private ProcessBuilder command(FaultyProxy secure, boolean trusted, Object... arguments) throws Exception {
        ProcessBuilder job = Distribution.command(arguments).directory(work.toFile());
        Seaweed.configure(job.environment(), secure.endpoint());
        if (trusted) {
            job.environment()
                    .put(
                            "SORTED_PARQUET_JAVA_OPTS",
                            "-Djavax.net.ssl.trustStore=keys.p12 -Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        }
        return job;
    }
}
