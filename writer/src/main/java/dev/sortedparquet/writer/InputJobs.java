package dev.sortedparquet.writer;

import dev.sortedparquet.encoding.Input;
import dev.sortedparquet.encoding.ReadContext;
import dev.sortedparquet.encoding.StartOverException;
import dev.sortedparquet.encoding.spi.types.MisfitException;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.table.spi.Destination;
import dev.sortedparquet.table.spi.job.FoundFiles;
import dev.sortedparquet.table.spi.job.OpenFiles;
import dev.sortedparquet.table.spi.job.TableLoad;
import dev.sortedparquet.table.spi.job.TablePlaces;
import dev.sortedparquet.writer.internal.job.Job;
import dev.sortedparquet.writer.internal.plan.Plan;
import dev.sortedparquet.writer.internal.source.InputFeed;
import dev.sortedparquet.writer.internal.source.LocalCopies;
import dev.sortedparquet.writer.internal.source.UnmergeableException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts inputs into an output, with a new plan whenever one of them turns out to be other than it seemed. */
final class InputJobs {
    /** Each attempt can expose only one input, so after this many the others are not believed either. */
    private static final int MAX_UNMERGEABLE = 2;

    /** Each round that a merge loses, another job has won, so this many can race. */
    private static final int MAX_ROUNDS = 50;

    private final Destination destination;
    private final OptionValues options;

    /** Whether the files that a merge rewrites can be read side by side within the memory limit. */
    private boolean streams = true;

    /** The inputs that declare the wanted order and are sorted even so, each with the warning that says why. */
    private final Map<Integer, String> unmergeable = new TreeMap<>();

    private InputJobs(Destination destination, OptionValues options) {
        this.destination = destination;
        this.options = options;
    }

    /**
     * A merge that another job has overtaken starts again, from the table as it is then.
     *
     * @param options with the table's layout, as {@code listings} found it
     * @param warnings those of finding the inputs
     * @param copiedBytes the size of any local copies of them
     */
    static Job.Result run(
            Destination destination,
            OptionValues options,
            Listings listings,
            List<? extends Input> inputs,
            List<String> warnings,
            long copiedBytes)
            throws IOException {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("At least one input is needed.");
        }
        Location table = options.mode == CommitMode.MERGE ? destination.location() : null;
        Listings found = listings;
        for (int round = 1; ; round++, found = new Listings()) {
            Map<String, String> state = table == null ? Map.of() : TablePlaces.stateOf(table, found);
            Planner planner = null;
            try {
                OptionValues resolved = round == 1 ? options : LayoutChoice.resolve(options, destination, found);
                planner = new Planner(
                        destination,
                        resolved,
                        inputs.stream()
                                .map(Input::schema)
                                .distinct()
                                .flatMap(schema -> schema.fields().stream())
                                .toList(),
                        found);
                return new InputJobs(destination, resolved).run(planner, inputs, warnings, copiedBytes);
            } catch (IOException e) {
                boolean published = planner != null && planner.load().isPublishing();
                if (table == null
                        || published
                        || round == MAX_ROUNDS
                        || e instanceof InterruptedIOException
                        || !hasChanged(table, state)) {
                    throw e;
                }
            }
        }
    }

    static WriteReport run(Destination destination, OptionValues given, InputFiles files) throws IOException {
        InputFiles sought = given.ignoreTableLog ? files.withIgnoredTableLog() : files;
        Listings listings = new Listings();
        if (destination.uploads()) {
            sought.announce(listings);
        }
        // The output may be one of the inputs, and half replaced by a job that was killed.
        OptionValues values = LayoutChoice.prepare(given, destination, listings).copy();
        values.reading = files.describeReading();
        Location output = destination.location();
        FoundFiles found = sought.find(listings);
        try (LocalCopies copies = new LocalCopies(values.tempFolder(), values.tempLimitBytes);
                OpenFiles open = OpenFiles.of(
                        found,
                        files.reading(copies),
                        output == null ? null : listings.seen(output),
                        values.computedNames(),
                        ReadContext.of(values.limitAtMost()).withTempDir(values.tempFolder()))) {
            List<String> warnings = Stream.concat(found.warnings().stream(), open.warnings().stream())
                    .toList();
            return new WriteReport(
                    run(destination, values, listings, open.inputs(), warnings, copies.bytes()),
                    found.emptyFiles(),
                    open.otherFiles());
        }
    }

    private static boolean hasChanged(Location table, Map<String, String> state) {
        try {
            return !state.equals(TablePlaces.stateOf(table, new Listings()));
        } catch (IOException e) {
            return false;
        }
    }

    private Job.Result run(Planner planner, List<? extends Input> inputs, List<String> warnings, long copiedBytes)
            throws IOException {
        IntPredicate believed = index -> unmergeable.size() < MAX_UNMERGEABLE && !unmergeable.containsKey(index);
        Job.Result result = null;
        while (result == null) {
            try {
                result = attempt(planner.forInputs(inputs, believed, copiedBytes), planner.load(), warnings);
            } catch (MisfitException e) {
                planner.load().explain(e);
            }
        }
        return result;
    }

    /** Null if the job must start over. */
    private Job.@Nullable Result attempt(Plan plan, TableLoad load, List<String> warnings) throws IOException {
        try (Job job = new Job(plan, destination, load, options::report)) {
            try {
                InputFeed feed = new InputFeed(plan, streams);
                if (!destination.canStartOver()) {
                    feed.rehearse(job.readContext());
                }
                feed.feed(job);
                return job.finish(
                        feed.newRows(),
                        Map.of(),
                        () -> Stream.of(warnings, feed.warnings(), unmergeable.values())
                                .flatMap(Collection::stream)
                                .toList());
            } catch (StartOverException e) {
                job.abandon(e);
            } catch (UnmergeableException e) {
                job.abandon(e);
                if (e.index() < plan.oldFiles().size() && !e.isDisorder()) {
                    streams = false;
                } else {
                    unmergeable.put(e.index(), String.valueOf(e.getMessage()));
                }
            }
        }
        return null;
    }
}
