package dev.sortedparquet.table.spi.job;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.files.FileSearch;
import dev.sortedparquet.table.internal.files.TableLogs;
import dev.sortedparquet.table.spi.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The files that some arguments name. One that a folder or glob takes in is there once, where it was first reached.
 */
public final class FoundFiles {
    private final List<FileSearch.Match> matches = new ArrayList<>();
    private final List<Map.Entry<Integer, TableSource>> tables = new ArrayList<>();
    private final int emptyFiles;
    private final List<String> warnings = new ArrayList<>();

    /** Refuses the files of a table that has a log, unless {@code ignoreLogs} is set. */
    public static FoundFiles of(List<String> arguments, boolean ignoreLogs, Listings listings) throws IOException {
        return at(placesOf(arguments), arguments, ignoreLogs, listings);
    }

    /** The same where some of the arguments name these tables. */
    public static FoundFiles of(
            List<String> arguments, Map<String, TableSource> tables, boolean ignoreLogs, Listings listings)
            throws IOException {
        FoundFiles found = of(
                arguments.stream()
                        .filter(argument -> !tables.containsKey(argument))
                        .toList(),
                ignoreLogs,
                listings);
        Iterator<FileSearch.Match> matches = found.matches.iterator();
        int files = 0;
        for (String argument : arguments) {
            TableSource table = tables.get(argument);
            if (table == null) {
                files += matches.next().files().size();
            } else {
                found.tables.add(Map.entry(files, table));
            }
        }
        return found;
    }

    /** The same for places, each of which has a name for messages. */
    public static FoundFiles at(List<Location> places, List<String> names, boolean ignoreLogs, Listings listings)
            throws IOException {
        if (!ignoreLogs) {
            places.forEach(listings::expectAbove);
        }
        return new FoundFiles(places, names, new FileSearch(ignoreLogs ? null : new TableLogs(listings), listings));
    }

    private FoundFiles(List<Location> places, List<String> arguments, FileSearch search) throws IOException {
        Map<Location, Location> realFolders = new HashMap<>();
        Map<Location, FileSearch.Reach> reached = new HashMap<>();
        Set<Location> namedTwice = new LinkedHashSet<>();
        for (int i = 0; i < places.size(); i++) {
            String argument = arguments.get(i);
            FileSearch.Match match = search.find(places.get(i), argument);
            List<Location> fresh = new ArrayList<>();
            for (Location file : match.files()) {
                FileSearch.Reach before = arguments.size() == 1 && match.files().size() == 1
                        ? null
                        : reached.putIfAbsent(identity(file, realFolders), match.reach());
                if (before == FileSearch.Reach.FILE && match.reach() == FileSearch.Reach.FILE) {
                    namedTwice.add(file);
                    fresh.add(file);
                } else if (before == null) {
                    fresh.add(file);
                }
            }
            matches.add(new FileSearch.Match(argument, match.reach(), fresh));
        }
        Set<Location> skipped = new LinkedHashSet<>();
        for (Location file : search.skipped()) {
            if (!reached.containsKey(identity(file, realFolders))) {
                skipped.add(file);
            }
        }
        if (!skipped.isEmpty()) {
            warnings.add("Skipped " + firstOf(skipped) + ", because names that start with . or _ are hidden."
                    + " To read such a file, rename it or give it as an input of its own.");
        }
        if (!namedTwice.isEmpty()) {
            warnings.add("Read " + firstOf(namedTwice) + " once for each time that it is named.");
        }
        Set<Location> empty = new LinkedHashSet<>(search.empty());
        empty.removeIf(file -> !FileSearch.isNamedLikeData(file));
        if (!empty.isEmpty()) {
            warnings.add("Skipped " + firstOf(empty) + ", because an empty file has no rows.");
        }
        emptyFiles = search.empty().size();
        Listings.expectReads(files());
    }

    public static List<Location> placesOf(List<String> arguments) throws IOException {
        List<Location> places = new ArrayList<>();
        for (String argument : arguments) {
            places.add(Location.parse(argument));
        }
        return places;
    }

    /** One for each argument. */
    List<FileSearch.Match> matches() {
        return matches;
    }

    /** Each with the number of files that come before it. */
    List<Map.Entry<Integer, TableSource>> tables() {
        return tables;
    }

    /** How many files of no bytes were skipped. */
    public int emptyFiles() {
        return emptyFiles;
    }

    public List<String> warnings() {
        return warnings;
    }

    public List<Location> files() {
        return matches.stream().flatMap(match -> match.files().stream()).toList();
    }

    /** Links to one file stay apart: a store that shares equal files, as DVC and git-annex do, means each as rows of its own. */
    private static Location identity(Location file, Map<Location, Location> realFolders) throws IOException {
        Location folder = requireNonNull(file.absolute().parent());
        Location real = realFolders.get(folder);
        if (real == null) {
            real = folder.real();
            realFolders.put(folder, real);
        }
        return real.resolve(file.name());
    }

    private static String firstOf(Set<Location> files) {
        return files.iterator().next() + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
    }
}
