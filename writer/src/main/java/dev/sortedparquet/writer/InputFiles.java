package dev.sortedparquet.writer;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.encoding.Field;
import dev.sortedparquet.encoding.Input;
import dev.sortedparquet.encoding.ReadContext;
import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.runtime.spi.MemoryShare;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.spi.FileReading;
import dev.sortedparquet.table.spi.TableSource;
import dev.sortedparquet.table.spi.job.FoundFiles;
import dev.sortedparquet.table.spi.job.OpenFiles;
import dev.sortedparquet.text.TextOptions;
import dev.sortedparquet.writer.internal.source.LocalCopies;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Files, folders and globs to read as one table. Immutable. Files are read in the order of the arguments, and by name
 * within each. Parquet and exchange files are recognised; Hive-style folders ({@code day=2026-01-01}) become columns.
 *
 * <pre>{@code
 * InputFiles files = InputFiles.of("logs/", "today.csv").withText(TextOptions.detect());
 * SortedParquet.to(output, options).sort(files);
 * }</pre>
 */
public final class InputFiles {
    private final Search search;
    private final FileReading reading;
    private final boolean ignoresTableLog;
    private final @Nullable Opener opener;

    /** Opens files that are neither Parquet nor exchange files. */
    @FunctionalInterface
    public interface Opener {
        /** One input for each file, in order. Those that are {@link Closeable} are closed when the job ends. */
        List<? extends Input> open(List<Path> files) throws IOException;
    }

    /** {@code places} are those of the arguments that are no tables. */
    private record Search(Io.Work<List<Location>> places, Finder finder) {}

    private interface Finder {
        FoundFiles find(boolean ignoresTableLog, Listings listings) throws IOException;
    }

    private InputFiles(Search search, FileReading reading, boolean ignoresTableLog, @Nullable Opener opener) {
        this.opener = opener;
        this.ignoresTableLog = ignoresTableLog;
        this.search = search;
        this.reading = reading;
    }

    public static InputFiles of(String... arguments) {
        return of(List.of(arguments));
    }

    /**
     * A folder is searched to any depth, skipping empty files and names that start with {@code .} or {@code _}. A glob has {@code *}, {@code
     * ?}, {@code [a-z]}, <code>{a,b}</code> and, for any number of folders, {@code **}. When the files are read, an
     * argument that names none is an error, and so is a folder with files of several kinds.
     */
    public static InputFiles of(List<String> arguments) {
        return of(arguments, Map.of());
    }

    /** The same, where some of the arguments stand for tables in catalogs. */
    public static InputFiles of(List<String> arguments, Map<String, TableSource> tables) {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException("At least one input is needed.");
        }
        List<String> copy = List.copyOf(arguments);
        Map<String, TableSource> known = Map.copyOf(tables);
        Search search = new Search(
                () -> FoundFiles.placesOf(copy.stream()
                        .filter(argument -> !known.containsKey(argument))
                        .toList()),
                (ignores, listings) -> FoundFiles.of(copy, known, ignores, listings));
        return new InputFiles(search, FileReading.PLAIN, false, null);
    }

    /** As {@link #of(List)}, in any stores, such as one with a client of your own. */
    public static InputFiles at(List<Location> places) {
        OptionChecks.refuse(places.isEmpty(), "At least one input is needed.");
        List<Location> copy = List.copyOf(places);
        List<String> names = copy.stream().map(Location::toString).toList();
        Search search = new Search(() -> copy, (ignores, listings) -> FoundFiles.at(copy, names, ignores, listings));
        return new InputFiles(search, FileReading.PLAIN, false, null);
    }

    /** Reads files of any other kind as CSV or JSON, in the types and with the names given here. The options hold for the values of folders too. */
    public InputFiles withText(TextOptions options) {
        return new InputFiles(
                search,
                new FileReading(requireNonNull(options), null, reading.types(), reading.schema(), reading.renames()),
                ignoresTableLog,
                null);
    }

    /** Opens files of any other kind. Without this or {@link #withText}, such a file is an error. One that is not local is first copied to the temporary folder. */
    public InputFiles withOtherFiles(Opener opener) {
        return new InputFiles(search, reading, ignoresTableLog, requireNonNull(opener));
    }

    /**
     * Converts columns to the types of these fields, in whose names dots lead into structs. A value that would change is an error, and
     * so is a column that no input has.
     */
    public InputFiles withTypes(List<Field> fields) {
        return with(new FileReading(reading.text(), null, List.copyOf(fields), reading.schema(), reading.renames()));
    }

    /** As {@link #withTypes}, which counts for more, but a column that no input has is null. */
    public InputFiles withSchema(List<Field> fields) {
        return with(new FileReading(reading.text(), null, reading.types(), List.copyOf(fields), reading.renames()));
    }

    /** Gives a top-level column, or a folder's, another name, by which all options know it. It is an error if no input has either name. */
    public InputFiles withRename(String oldName, String newName) {
        Map<String, String> renames = new LinkedHashMap<>(reading.renames());
        renames.put(requireNonNull(oldName, "oldName"), requireNonNull(newName, "newName"));
        return with(new FileReading(reading.text(), null, reading.types(), reading.schema(), renames));
    }

    private InputFiles with(FileReading next) {
        return new InputFiles(search, next, ignoresTableLog, opener);
    }

    /** As {@link WriteOptions#withIgnoredTableLog()}, and for a {@link FileCheck} too. */
    public InputFiles withIgnoredTableLog() {
        return new InputFiles(search, reading, true, opener);
    }

    /** Work on the files as inputs. */
    @FunctionalInterface
    public interface Use<T> {
        T apply(List<Input> inputs) throws IOException;
    }

    /** Finds and opens the files, for other work than a sort. The inputs are valid during the call. */
    public <T> T open(Use<T> use) throws IOException {
        try (LocalCopies copies = new LocalCopies(Path.of(System.getProperty("java.io.tmpdir")), Long.MAX_VALUE);
                OpenFiles open = OpenFiles.of(
                        find(new Listings()),
                        reading(copies),
                        null,
                        Set.of(),
                        ReadContext.of(MemoryShare.withoutLimit()))) {
            return use.apply(open.inputs());
        }
    }

    FoundFiles find(Listings listings) throws IOException {
        return search.finder().find(ignoresTableLog, listings);
    }

    /** Lets an object store start on what {@link #find} will ask. */
    void announce(Listings listings) throws IOException {
        if (!ignoresTableLog) {
            search.places().run().forEach(listings::expectAbove);
        }
    }

    /** Empty if an opener has a say. */
    String describeReading() {
        return opener == null ? reading.textOptions().toString() : "";
    }

    FileReading reading(LocalCopies copies) {
        FileReading.OtherFormats others = opener == null ? null : files -> opener.open(copies.of(files));
        return new FileReading(reading.text(), others, reading.types(), reading.schema(), reading.renames());
    }
}
