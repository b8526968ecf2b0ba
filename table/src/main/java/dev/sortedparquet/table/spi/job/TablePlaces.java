package dev.sortedparquet.table.spi.job;

import dev.sortedparquet.encoding.TableLogException;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.internal.commit.DryCommitter;
import dev.sortedparquet.table.internal.commit.FolderContents;
import dev.sortedparquet.table.internal.commit.OutputPlace;
import dev.sortedparquet.table.internal.files.FolderSigns;
import dev.sortedparquet.table.internal.files.TableLogs;
import dev.sortedparquet.table.spi.CommitRequest;
import dev.sortedparquet.table.spi.Committer;
import dev.sortedparquet.table.spi.Destination;
import dev.sortedparquet.table.spi.TableLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What can be asked of a file or folder before a job has been planned for it. */
public final class TablePlaces {
    private TablePlaces() {}

    /** The place as a destination, where an output appears whole or not at all. */
    public static Destination destination(Location place) {
        return new OutputPlace(place);
    }

    /** Stands in for a destination, and writes nothing to it. */
    public static Committer dryRun(Destination destination, CommitRequest request) throws IOException {
        Committer own = destination.openDry(request);
        return own != null ? own : new DryCommitter(destination, request);
    }

    /** Equal for as long as no data file of a folder comes, goes or changes. */
    public static Map<String, String> stateOf(Location folder, Listings listings) throws IOException {
        return FolderContents.ofTable(folder, listings);
    }

    /** Finishes or undoes what a killed job left half done at a destination, which may be one of the inputs. */
    public static void recover(Destination destination, Listings listings) throws IOException {
        if (destination instanceof OutputPlace place) {
            place.recover(listings);
        }
    }

    /** The log by which another system owns the files of a folder, whether or not that exists yet. */
    public static Optional<TableLog> logOf(Location folder) throws IOException {
        return Optional.ofNullable(new TableLogs(new Listings()).ofFolder(folder));
    }

    /** Refuses the inputs whose names are those of such files. They may be in the store of {@code near}. */
    public static void requireUnowned(List<String> inputs, @Nullable Location near, Listings listings)
            throws IOException {
        TableLogs logs = new TableLogs(listings);
        for (String input : inputs) {
            Location file = FolderSigns.placeOf(input, near, listings);
            TableLog log = file != null && file.isFile() ? logs.ofFile(file, false) : null;
            if (log != null) {
                throw new TableLogException(input, log.toString());
            }
        }
    }
}
