package dev.sortedparquet.writer;

import dev.sortedparquet.encoding.InvalidInputException;
import dev.sortedparquet.layout.spi.CatalogTable;
import dev.sortedparquet.layout.spi.ForeignFolders;
import dev.sortedparquet.layout.spi.FoundLayout;
import dev.sortedparquet.layout.spi.KeyExpression;
import dev.sortedparquet.layout.spi.TableLayout;
import dev.sortedparquet.sortbuffer.SortKey;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.table.spi.Destination;
import dev.sortedparquet.table.spi.job.TablePlaces;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Completes a job's options with the layout that its output has, and refuses those that contradict it. */
final class LayoutChoice {
    private LayoutChoice() {}

    /** Repairs what a killed job has left at the output, and then looks at it. */
    static OptionValues prepare(OptionValues given, Destination destination, Listings listings) throws IOException {
        if (!given.dryRun) {
            TablePlaces.recover(destination, listings);
        }
        return resolve(given, destination, listings);
    }

    static OptionValues resolve(OptionValues given, Destination destination, Listings listings) throws IOException {
        if (destination instanceof CatalogTable table) {
            return inCatalog(given, table);
        }
        Location place = destination.location();
        boolean adds = given.mode.adds();
        TableLayout asked = given.layout();
        boolean afresh = !adds && asked.hasOrder();
        if (afresh && (given.mode == CommitMode.ERROR || !given.isFolder())) {
            return given;
        }
        // A merge needs the old files in its own order. Other jobs only add files, which may be in a finer one.
        Predicate<TableLayout> fits = table -> afresh
                || (given.mode == CommitMode.MERGE
                        ? asked.or(table).ordersLike(table)
                        : asked.or(table).refines(table));
        FoundLayout found = place == null ? null : FoundLayout.at(place, listings, fits);
        TableLayout layout = found == null ? asked : asked.or(found.layout());
        if (!layout.hasOrder()) {
            throw new IllegalArgumentException("No sort keys are given, and " + destination.name()
                    + " has no files that record any. Give the keys, and any partitions.");
        }
        if (found == null || place == null) {
            return given;
        }
        if (adds) {
            checkJoin(place, found, layout, fits, listings);
        }
        OptionValues options = given.copy();
        options.zone = layout.zone();
        options.zoneInherited = given.zone.isEmpty();
        options.outdatedColumns =
                found.recorded() ? computedNames(found.layout().partitions()) : Set.of();
        if (!afresh) {
            options.keys = layout.keys();
            options.clusterBy = layout.clusterBy();
            options.partitionBy = layout.partitions();
            options.rowGroupRows = layout.rowGroupRows();
        }
        if (!afresh && (given.mode == CommitMode.MERGE || !adds)) {
            options.fileRows = layout.fileRows();
            options.fileBytes = layout.fileBytes();
            options.rolled |= listings.seen(place).isFolder();
            options.keepPartitionColumns |= !adds && found.storesPartitions();
        }
        return options;
    }

    /** Any order is allowed there, and so is none. */
    private static OptionValues inCatalog(OptionValues given, CatalogTable table) throws IOException {
        String refusal = "Cannot write " + table.name() + ": ";
        OptionChecks.refuse(
                given.mode == CommitMode.MERGE,
                refusal
                        + "rows cannot be merged into such a table. Append them and optimize it, or replace partitions.");
        OptionChecks.refuse(!given.wholeFile, refusal + "its files are sorted as a whole. Use file scope.");
        OptionChecks.refuse(
                !given.zone.isEmpty() && !given.zone.equals("UTC"),
                refusal + "it cuts instants in UTC. Leave the time zone out.");
        TableLayout own = table.layout();
        TableLayout asked = given.layout();
        OptionValues options = given.copy();
        options.take(own == null ? asked : asked.or(asked.hasOrder() ? own.withoutOrder() : own));
        options.keepPartitionColumns = !options.partitionBy.isEmpty();
        options.namesFolders = false;
        OptionChecks.refuse(
                options.dedupe && options.dedupeBy.isEmpty() && !asked.hasOrder(),
                refusal + "nothing says which rows are duplicates. Name those columns, or the keys.");
        if (!options.layout().hasOrder()) {
            options.keys = List.of(SortKey.asc(CatalogTable.ARRIVAL));
            options.hidden = Stream.concat(options.hidden.stream(), Stream.of(new ArrivalKey(CatalogTable.ARRIVAL)))
                    .toList();
        }
        return options;
    }

    private static void checkJoin(
            Location place, FoundLayout found, TableLayout layout, Predicate<TableLayout> fits, Listings listings)
            throws IOException {
        if (!computedNames(found.above()).isEmpty()) {
            throw new InvalidInputException(
                    "Cannot add to " + place + ": it is a partition of a table by " + String.join(", ", found.above())
                            + ", and the rows may belong in another. Name the table's own folder.");
        }
        if (found.layout().hasOrder() && !fits.test(found.layout())) {
            throw new InvalidInputException(
                    "Cannot add to " + place + ": it is " + found.layout() + ", and the new rows would be " + layout
                            + ". Leave the keys, partitions and time zone out to take the table's, or replace the whole table.");
        }
        if (!found.recorded()) {
            ForeignFolders.check(place, layout, listings);
        }
    }

    /** A layout spells each expression with its name. */
    private static Set<String> computedNames(List<String> partitions) {
        return partitions.stream()
                .flatMap(text -> Stream.ofNullable(KeyExpression.presumed(text))
                        .filter(expression -> expression.alias() != null))
                .map(KeyExpression::name)
                .collect(Collectors.toSet());
    }
}
