package dev.sortedparquet.cli.internal.write;

import static dev.sortedparquet.cli.internal.syntax.Arguments.with;
import static java.util.Objects.requireNonNullElse;

import dev.sortedparquet.cli.internal.syntax.Arguments;
import dev.sortedparquet.cli.internal.syntax.Flag;
import dev.sortedparquet.cli.internal.syntax.FlagGroup;
import dev.sortedparquet.cli.internal.syntax.InputFlags;
import dev.sortedparquet.runtime.spi.ByteSize;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.writer.Compression;
import dev.sortedparquet.writer.Encodings;
import dev.sortedparquet.writer.IfExists;
import dev.sortedparquet.writer.SortScope;
import dev.sortedparquet.writer.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that become {@link WriteOptions}. */
record WriteFlags(Arguments given) {
    static final FlagGroup FLAGS = new FlagGroup();
    private static final Flag SORT_BY = FLAGS.add(
            "-k --sort-by KEYS...",
            "Sort keys: name [asc|desc] [nulls first|last], with commas between them. Repeatable. Default: those of the output, if it exists.");
    private static final Flag CLUSTER_BY = FLAGS.add(
            "--cluster-by COLUMNS...",
            "Order the rows by two to eight columns at once, or by a geometry. Keys then only break ties.");
    private static final Flag IF_EXISTS = FLAGS.add(
            "--if-exists ACTION",
            "If the output exists: error (default), replace, replace-partitions, append or merge.");
    private static final Flag OVERWRITE = FLAGS.add("--overwrite", "The same as --if-exists replace.");
    private static final Flag EXPECT_ROWS = FLAGS.add(
            "--expect-rows N", "Publish only if N rows were read. An empty result replaces nothing unless N is 0.");
    private static final Flag BAD_ROWS =
            FLAGS.add("--bad-rows FILE", "Keep the rows that --max-bad-rows sets aside, as JSON Lines.");
    private static final Flag SORT_SCOPE = FLAGS.add(
            "--sort-scope file|row-group", "Sort the whole file (default), or each row group without spilling.");
    private static final Flag DECLARE_ROW_GROUP_ORDER =
            FLAGS.add("--declare-row-group-order", "Record sorting_columns even if row groups overlap.");
    private static final Flag MEMORY_LIMIT = FLAGS.add(
            "-S --memory-limit SIZE", "Memory limit, like 512M or 2G. Default: half of the memory that is free.");
    private static final Flag THREADS = FLAGS.add("-j --threads N", "Threads. Default: one for each processor.");
    private static final Flag TEMP_DIR = FLAGS.add("-T --temp-dir DIR", "Where to spill. Default: TMPDIR, or /tmp.");
    private static final Flag TEMP_LIMIT = FLAGS.add(
            "--temp-limit SIZE",
            "Fail rather than let spill files and the copy of standard input take more than this.");
    private static final Flag SPILL_COMPRESSION =
            FLAGS.add("--spill-compression zstd|none", "Default: zstd, once the spills have passed the memory limit.");
    private static final Flag KEEP_SPILLS =
            FLAGS.add("--keep-spills", "Leave the spill files in place, and say where.");
    private static final Flag COMPRESSION =
            FLAGS.add("--compression CODEC", "zstd (default), snappy, gzip, lz4 or none.");
    private static final Flag COMPRESSION_LEVEL =
            FLAGS.add("--compression-level N", "1 to 22 for zstd (default 1), 1 to 9 for gzip (default 6).");
    private static final Flag ROW_GROUP_ROWS =
            FLAGS.add("--row-group-rows N", "The most rows in a row group. Default: 1048576.");
    private static final Flag ROW_GROUP_BYTES =
            FLAGS.add("--row-group-bytes SIZE", "The stored size near which a row group ends. Default: 128M.");
    private static final Flag PAGE_BYTES =
            FLAGS.add("--page-bytes SIZE", "The plain size at which a page ends. Default: 1M.");
    private static final Flag ENCODINGS =
            FLAGS.add("--encodings auto|basic", "auto makes smaller files, which fewer programs read. Default: basic.");
    private static final Flag METADATA = FLAGS.add("--metadata KEY=VALUE...", "Add key-value metadata. Repeatable.");
    private static final Flag COLUMNS =
            FLAGS.add("--columns COLUMNS", "Keep only these columns, with commas between them.");
    private static final Flag BLOOM_FILTER =
            FLAGS.add("--bloom-filter COLUMNS...", "Write bloom filters for these columns.");
    private static final Flag VERIFY =
            FLAGS.add("--verify", "Read the output back, and check it against the input, before publishing.");

    private static final Flag DRY_RUN =
            FLAGS.add("--dry-run", "Print what the job would write and replace, and leave the output as it is.");

    static final FlagGroup OPTIMIZING = FlagGroup.of(
            SORT_BY,
            CLUSTER_BY,
            DRY_RUN,
            VERIFY,
            MEMORY_LIMIT,
            THREADS,
            TEMP_DIR,
            TEMP_LIMIT,
            COMPRESSION,
            COMPRESSION_LEVEL,
            ROW_GROUP_ROWS,
            ROW_GROUP_BYTES,
            PAGE_BYTES,
            ENCODINGS,
            BLOOM_FILTER);

    /** The flags that shape the files, for a job that is to write more of their kind. */
    List<String> shapingWords() {
        return given.words(
                COMPRESSION, COMPRESSION_LEVEL, ENCODINGS, ROW_GROUP_ROWS, ROW_GROUP_BYTES, PAGE_BYTES, BLOOM_FILTER);
    }

    @Nullable
    Long tempLimitBytes() {
        return given.size(TEMP_LIMIT);
    }

    @Nullable
    Path badRowsFile() {
        return given.path(BAD_ROWS);
    }

    /** Whether the output can be a folder although no flag makes it one. */
    boolean joinsTable() {
        return !hasOrder() || (ifExists() != IfExists.ERROR && ifExists() != IfExists.REPLACE);
    }

    boolean isDryRun() {
        return given.has(DRY_RUN);
    }

    /** Only an output that exists can give the keys. */
    void requireKeysFor(Location output) throws IOException {
        if (!hasOrder() && !output.exists()) {
            given.require(SORT_BY);
        }
    }

    @Nullable
    Path tempDir() {
        return given.path(TEMP_DIR);
    }

    WriteOptions toOptions() throws IOException {
        WriteOptions options =
                given.has(SORT_BY) ? WriteOptions.sortedBy(given.keys(SORT_BY)) : WriteOptions.inTableLayout();
        options = isDryRun() ? options.withDryRun() : options;
        Compression codec = requireNonNullElse(given.choice(COMPRESSION, Compression.values()), Compression.ZSTD);
        Integer level = given.intValue(COMPRESSION_LEVEL);
        options = (level == null ? options.withCompression(codec) : options.withCompression(codec, level))
                .withIfExists(ifExists())
                .withMemoryLimitBytes(memoryLimitBytes());
        options = with(options, given.longValue(EXPECT_ROWS), WriteOptions::withExpectedRows);
        options = with(options, given.choice(SORT_SCOPE, SortScope.values()), WriteOptions::withSortScope);
        options = with(options, given.intValue(THREADS), WriteOptions::withThreads);
        options = with(options, badRowsFile(), WriteOptions::withBadRowsFile);
        options = with(options, tempDir(), WriteOptions::withTempDir);
        options = with(options, tempLimitBytes(), WriteOptions::withTempLimitBytes);
        options = with(
                options,
                given.choice(SPILL_COMPRESSION, new Compression[] {Compression.ZSTD, Compression.NONE}),
                WriteOptions::withSpillCompression);
        options = with(options, given.longValue(ROW_GROUP_ROWS), WriteOptions::withRowGroupRows);
        options = with(options, given.size(ROW_GROUP_BYTES), WriteOptions::withRowGroupBytes);
        options = with(options, given.size(PAGE_BYTES), WriteOptions::withPageBytes);
        options = with(options, given.choice(ENCODINGS, Encodings.values()), WriteOptions::withEncodings);
        options = given.has(COLUMNS) ? options.withColumns(given.names(COLUMNS)) : options;
        for (String entry : given.all(METADATA)) {
            int equals = entry.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException(
                        "--metadata cannot be \"" + entry + "\". Write it like owner=sales.");
            }
            options = options.withMetadata(entry.substring(0, equals), entry.substring(equals + 1));
        }
        options = options.withBloomFilters(given.names(BLOOM_FILTER)).withClustering(given.names(CLUSTER_BY));
        options = given.has(DECLARE_ROW_GROUP_ORDER) ? options.withDeclaredRowGroupOrder() : options;
        options = given.has(InputFlags.IGNORE_TABLE_LOG) ? options.withIgnoredTableLog() : options;
        options = given.has(VERIFY) ? options.withVerification() : options;
        return given.has(KEEP_SPILLS) ? options.withKeptSpills() : options;
    }

    IfExists ifExists() {
        IfExists stated = given.choice(IF_EXISTS, IfExists.values());
        if (!given.has(OVERWRITE)) {
            return requireNonNullElse(stated, IfExists.ERROR);
        }
        if (stated != null && stated != IfExists.REPLACE) {
            throw new IllegalArgumentException(
                    "--overwrite contradicts --if-exists " + given.text(IF_EXISTS) + ". Give one of them.");
        }
        return IfExists.REPLACE;
    }

    /** The launcher gives the heap 60% of the free memory or, with a stated limit, that limit and some more. */
    private long memoryLimitBytes() {
        long heap = Runtime.getRuntime().maxMemory();
        Long limit = given.size(MEMORY_LIMIT);
        if (limit == null) {
            return Math.max(heap / 2, Math.min(heap * 5 / 6, heap - (64 << 20))) >> 20 << 20;
        }
        if (limit > heap) {
            throw new IllegalArgumentException("The memory limit of " + ByteSize.format(limit)
                    + " is more than Java's heap of " + ByteSize.format(heap) + ". Lower the limit, or raise -Xmx.");
        }
        return limit;
    }

    private boolean hasOrder() {
        return given.has(SORT_BY) || given.has(CLUSTER_BY);
    }
}
