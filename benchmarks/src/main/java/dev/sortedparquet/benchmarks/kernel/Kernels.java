package dev.sortedparquet.benchmarks.kernel;

import java.util.Collection;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the benchmarks of this package, each case in a JVM of its own, and prints a table. */
public final class Kernels {
    private static final int ITERATIONS = 5;
    private static final TimeValue ITERATION = TimeValue.milliseconds(150);

    private Kernels() {}

    /** Runs those whose method's name has a match of the pattern. False if there is none. */
    public static boolean print(String pattern) throws RunnerException {
        Collection<RunResult> results;
        try {
            results = new Runner(new OptionsBuilder()
                            .include(Pattern.quote(Kernels.class.getPackageName()) + "\\.\\w+\\.\\w*(?i:" + pattern
                                    + ")\\w*$")
                            .mode(Mode.AverageTime)
                            .timeUnit(TimeUnit.NANOSECONDS)
                            .forks(1)
                            .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+UseSerialGC")
                            .warmupIterations(ITERATIONS)
                            .warmupTime(ITERATION)
                            .measurementIterations(ITERATIONS)
                            .measurementTime(ITERATION)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .run();
        } catch (NoBenchmarksException e) {
            return false;
        }
        System.out.printf(
                Locale.ROOT, "Java %s, one thread, medians of %d iterations%n%n", Runtime.version(), ITERATIONS);
        System.out.println("| Kernel | Case | Nanoseconds for each row or value |\n|---|---|---|");
        for (RunResult result : results) {
            BenchmarkParams params = result.getParams();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f |%n",
                    result.getPrimaryResult().getLabel(),
                    params.getParamsKeys().stream()
                            .map(key -> key + ": " + params.getParam(key))
                            .collect(Collectors.joining(", ")),
                    result.getPrimaryResult().getStatistics().getPercentile(50));
        }
        System.out.println();
        return true;
    }
}
