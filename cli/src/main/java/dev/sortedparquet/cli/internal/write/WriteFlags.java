package dev.sortedparquet.cli.internal.write;

import dev.sortedparquet.cli.internal.console.FlagValues;
import dev.sortedparquet.encoding.internal.message.ByteSize;
import dev.sortedparquet.sortbuffer.SortKey;
import dev.sortedparquet.writer.Compression;
import dev.sortedparquet.writer.Encodings;
import dev.sortedparquet.writer.IfExists;
import dev.sortedparquet.writer.SortScope;
import dev.sortedparquet.writer.WriteOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that become {@link WriteOptions}. */
final class WriteFlags {
    @Option(
            names = {"-k", "--sort-by"},
            required = true,
            paramLabel = "KEYS",
            description = "Sort keys: name [asc|desc] [nulls first|last], with commas between them. Repeatable.")
    List<String> keys = new ArrayList<>();

    @Option(
            names = "--if-exists",
            paramLabel = "ACTION",
            description = "If the output exists: error (default), replace, replace-partitions or append.")
    @Nullable
    String ifExists;

    @Option(names = "--overwrite", description = "The same as --if-exists replace.")
    boolean overwrite;

    @Option(
            names = "--expect-rows",
            paramLabel = "N",
            description = "Publish only if N rows were read. An empty result replaces nothing unless N is 0.")
    @Nullable
    Long expectedRows;

    @Option(
            names = "--sort-scope",
            paramLabel = "file|row-group",
            description = "Sort the whole file (default), or each row group without spilling.")
    @Nullable
    String scope;

    @Option(names = "--declare-row-group-order", description = "Record sorting_columns even if row groups overlap.")
    boolean declareRowGroupOrder;

    @Option(
            names = {"-S", "--memory-limit"},
            paramLabel = "SIZE",
            description = "Memory limit, like 512M or 2G. Default: half of the memory available.")
    @Nullable
    String memoryLimit;

    @Option(
            names = {"-j", "--threads"},
            paramLabel = "N",
            description = "Threads. Default: one for each processor.")
    @Nullable
    Integer threads;

    @Option(
            names = {"-T", "--temp-dir"},
            paramLabel = "DIR",
            description = "Where to spill. Default: TMPDIR, or /tmp.")
    @Nullable
    Path tempDir;

    @Option(
            names = "--temp-limit",
            paramLabel = "SIZE",
            description = "Fail rather than let spill files take more than this.")
    @Nullable
    String tempLimit;

    @Option(
            names = "--spill-compression",
            paramLabel = "zstd|none",
            description = "Default: zstd, once the spills have passed the memory limit.")
    @Nullable
    String spillCompression;

    @Option(names = "--keep-spills", description = "Leave the spill files in place, and say where.")
    boolean keepSpills;

    @Option(names = "--compression", paramLabel = "CODEC", description = "zstd (default), snappy, gzip, lz4 or none.")
    String compression = "zstd";

    @Option(
            names = "--compression-level",
            paramLabel = "N",
            description = "1 to 22 for zstd (default 1), 1 to 9 for gzip (default 6).")
    @Nullable
    Integer level;

    @Option(
            names = "--row-group-rows",
            paramLabel = "N",
            description = "The most rows in a row group. Default: 1048576.")
    @Nullable
    Long rowGroupRows;

    @Option(
            names = "--row-group-bytes",
            paramLabel = "SIZE",
            description = "The stored size near which a row group ends. Default: 128M.")
    @Nullable
    String rowGroupBytes;

    @Option(
            names = "--page-bytes",
            paramLabel = "SIZE",
            description = "The plain size at which a page ends. Default: 1M.")
    @Nullable
    String pageBytes;

    @Option(
            names = "--encodings",
            paramLabel = "auto|basic",
            description = "basic keeps to PLAIN and dictionary, for older readers. Default: auto.")
    @Nullable
    String encodings;

    @Option(names = "--metadata", paramLabel = "KEY=VALUE", description = "Add key-value metadata. Repeatable.")
    Map<String, String> metadata = new LinkedHashMap<>();

    @Option(
            names = "--columns",
            paramLabel = "COLUMNS",
            description = "Keep only these columns, with commas between them.")
    @Nullable
    String columns;

    @Option(names = "--bloom-filter", paramLabel = "COLUMNS", description = "Write bloom filters for these columns.")
    List<String> bloomFilters = new ArrayList<>();

    @Option(
            names = "--verify",
            description = "Read the output back, and check it against the input, before publishing.")
    boolean verify;

    WriteOptions toOptions() {
        WriteOptions options = WriteOptions.sortedBy(
                keys.stream().flatMap(text -> SortKey.parse(text).stream()).toList());
        IfExists action = ifExists == null
                ? (overwrite ? IfExists.REPLACE : IfExists.ERROR)
                : FlagValues.choice("--if-exists", ifExists, IfExists.values());
        if (overwrite && action != IfExists.REPLACE) {
            throw new IllegalArgumentException(
                    "--overwrite contradicts --if-exists " + ifExists + ". Give one of them.");
        }
        Compression codec = FlagValues.choice("--compression", compression, Compression.values());
        options = (level == null ? options.withCompression(codec) : options.withCompression(codec, level))
                .withIfExists(action)
                .withMemoryLimitBytes(memoryLimitBytes());
        options = apply(options, expectedRows, WriteOptions::withExpectedRows);
        options = apply(
                options,
                scope,
                (o, text) -> o.withSortScope(FlagValues.choice("--sort-scope", text, SortScope.values())));
        options = apply(options, threads, WriteOptions::withThreads);
        options = apply(options, tempDir, WriteOptions::withTempDir);
        options = apply(options, tempLimit, (o, text) -> o.withTempLimitBytes(FlagValues.size("--temp-limit", text)));
        options = apply(
                options,
                spillCompression,
                (o, text) -> o.withSpillCompression(FlagValues.choice(
                        "--spill-compression", text, new Compression[] {Compression.ZSTD, Compression.NONE})));
        options = apply(options, rowGroupRows, WriteOptions::withRowGroupRows);
        options = apply(
                options, rowGroupBytes, (o, text) -> o.withRowGroupBytes(FlagValues.size("--row-group-bytes", text)));
        options = apply(options, pageBytes, (o, text) -> o.withPageBytes(FlagValues.size("--page-bytes", text)));
        options = apply(
                options,
                encodings,
                (o, text) -> o.withEncodings(FlagValues.choice("--encodings", text, Encodings.values())));
        options = apply(options, columns, (o, text) -> o.withColumns(FlagValues.names("--columns", text)));
        for (Map.Entry<String, String> entry : metadata.entrySet()) {
            options = options.withMetadata(entry.getKey(), entry.getValue());
        }
        options = options.withBloomFilters(FlagValues.names("--bloom-filter", bloomFilters));
        options = declareRowGroupOrder ? options.withDeclaredRowGroupOrder() : options;
        options = verify ? options.withVerification() : options;
        return keepSpills ? options.withKeptSpills() : options;
    }

    /** The launcher gives the heap 60% of the available memory or, with a stated limit, that limit and some more. */
    private long memoryLimitBytes() {
        long heap = Runtime.getRuntime().maxMemory();
        if (memoryLimit == null) {
            return Math.max(heap / 2, Math.min(heap * 5 / 6, heap - (64 << 20))) >> 20 << 20;
        }
        long limit = FlagValues.size("--memory-limit", memoryLimit);
        if (limit > heap) {
            throw new IllegalArgumentException("The memory limit of " + ByteSize.format(limit)
                    + " is more than Java's heap of " + ByteSize.format(heap) + ". Lower the limit, or raise -Xmx.");
        }
        return limit;
    }

    private static <T> WriteOptions apply(
            WriteOptions options, @Nullable T value, BiFunction<WriteOptions, T, WriteOptions> setter) {
        return value == null ? options : setter.apply(options, value);
    }
}
