package dev.sortedparquet.table.internal.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortedparquet.encoding.InvalidInputException;
import dev.sortedparquet.runtime.spi.Io;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.FileStatus;
import dev.sortedparquet.storage.spi.FolderEntry;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.files.FolderSigns;
import dev.sortedparquet.table.spi.CommitRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Empty objects that say that an input's rows were added by a job which did not live to report it. The job that finishes it
 * leaves them, so that a rerun does not add those rows again. Each name tells the input, the job, and the files that it added.
 */
final class Receipts {
    private static final Pattern NAME = Pattern.compile(Pattern.quote(FolderSigns.HIDDEN_PREFIX)
            + "(?<input>\\w+)-(?<job>\\w+)-(?<tag>\\w+)-(?<files>\\d{1,9})\\.done");

    private final Location top;

    /** The inputs that are files, by a hash of their places and versions. */
    private final Map<String, String> inputs = new LinkedHashMap<>();

    private final String job;

    Receipts(Location top, Location output, CommitRequest request) throws IOException {
        this.top = top;
        boolean comparable = !request.job().isEmpty();
        for (String input : request.inputs()) {
            Location file = FolderSigns.placeOf(input, output, request.table().listings());
            FileStatus status = file == null ? null : file.status();
            if (status != null && status.isFile()) {
                inputs.put(hash(output.relativeTo(top) + "\n" + file + "\n" + status), input);
            } else {
                comparable = false;
            }
        }
        job = hash(
                comparable ? request.job() + inputs.keySet() : UUID.randomUUID().toString());
    }

    /** All those of a table. */
    static List<Location> in(Location top, Listings listings) throws IOException {
        return listings.orEmpty(top).stream()
                .map(FolderEntry::name)
                .filter(NAME.asMatchPredicate())
                .map(top::resolve)
                .toList();
    }

    /** Their names, for a job that adds so many files. */
    List<String> of(PartNames names, int files) {
        return inputs.keySet().stream()
                .map(input -> FolderSigns.HIDDEN_PREFIX + String.join("-", input, job, names.tag(), files + ".done"))
                .toList();
    }

    /**
     * Those of an earlier run of this very job, whose files are all among {@code stored}.
     *
     * @throws InvalidInputException if an input has one, but this job may have other rows to add
     */
    List<Location> ofEarlierRun(Listings now, Io.Work<Collection<Location>> stored) throws IOException {
        List<Location> found = new ArrayList<>();
        for (Location receipt : in(top, now)) {
            Matcher name = NAME.matcher(receipt.name());
            if (!name.matches() || !inputs.containsKey(name.group("input"))) {
                continue;
            }
            boolean same = name.group("job").equals(job);
            // One run's receipts all say the same of its files.
            if (!same
                    || (found.isEmpty()
                            && Long.parseLong(name.group("files"))
                                    != stored.run().stream()
                                            .filter(file ->
                                                    PartNames.tagIn(file.path()).equals(name.group("tag")))
                                            .count())) {
                throw new InvalidInputException("Cannot add " + inputs.get(name.group("input")) + " to " + top
                        + ": a job that was cut short has added its rows already, and "
                        + (same ? "the table has changed since" : "this one may have other inputs or options")
                        + ". Leave that file out. To add it all the same, first delete "
                        + top.resolve(FolderSigns.HIDDEN_PREFIX + "*.done") + ".");
            }
            found.add(receipt);
        }
        return found;
    }

    private static String hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
    }
}
