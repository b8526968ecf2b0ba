package dev.sortedparquet.cli.internal.command;

import dev.sortedparquet.cli.internal.console.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs some small jobs, so that the launcher can have the JVM archive the classes that real ones load. */
public final class StartupTraining {
    /** Enough to spill. */
    private static final int ROWS = 700_000;

    private StartupTraining() {}

    /** Takes an example CSV file, and an empty folder to work in. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]);
        Path more = Files.write(
                folder.resolve("more.csv"),
                () -> LongStream.range(-1, ROWS)
                        .<CharSequence>mapToObj(i -> i < 0 ? "fare,n" : i * 7919 % 100_003 + "," + i)
                        .iterator());
        write(folder, folder + "/trips.parquet", args[0], more.toString(), "-k", "fare, city desc", "--verify");
        write(folder, folder + "/small.parquet", args[0], "--cluster-by", "city,fare");
        for (int night = 0; night < 2; night++) {
            write(
                    folder,
                    folder + "/table",
                    folder.resolve("small.parquet").toString(),
                    "-k",
                    "pickup",
                    "--partition-by",
                    "month(pickup)",
                    "--if-exists",
                    "merge",
                    "--dedupe",
                    "last",
                    "--dedupe-by",
                    "fare",
                    "--delete-when",
                    "city=Oslo",
                    "--json");
        }
        // A store's own training sets this, once it shows the folder's files there.
        String bucket = System.getProperty("sortedparquet.training.bucket");
        if (bucket != null) {
            write(folder, bucket + "/folder/sorted.parquet", bucket + "/trips.parquet", "-k", "n");
        }
    }

    private static void write(Path folder, String output, String... words) {
        Stream<String> common = Stream.of("write", "-T", folder.toString(), "-S", "24M", "-o", output);
        SortedParquetCommand.run(Stream.concat(common, Stream.of(words)).toArray(String[]::new), Console.ofProcess());
    }
}
