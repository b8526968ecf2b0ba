package dev.sortedparquet.writer;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.encoding.Input;
import dev.sortedparquet.encoding.ReadContext;
import dev.sortedparquet.layout.OptimizeReport;
import dev.sortedparquet.layout.spi.CatalogTable;
import dev.sortedparquet.layout.spi.FolderOptimizer;
import dev.sortedparquet.layout.spi.Optimization;
import dev.sortedparquet.layout.spi.TableLayout;
import dev.sortedparquet.runtime.Workers;
import dev.sortedparquet.runtime.spi.WorkerPool;
import dev.sortedparquet.storage.Location;
import dev.sortedparquet.storage.spi.files.Listings;
import dev.sortedparquet.table.spi.CommitMode;
import dev.sortedparquet.table.spi.Destination;
import dev.sortedparquet.table.spi.job.TablePlaces;
import dev.sortedparquet.writer.internal.job.Job;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the sorts that a table asks for while it is optimized. */
final class Optimizations implements Optimization {
    private final Destination destination;
    private final OptionValues options;
    private final Map<String, Set<String>> partitions;
    private final Workers workers;
    private final Set<String> warnings = new LinkedHashSet<>();

    private Optimizations(
            Destination destination, OptionValues options, Map<String, Set<String>> partitions, Workers workers) {
        this.destination = destination;
        this.options = options;
        this.partitions = partitions;
        this.workers = workers;
    }

    static OptimizeReport run(Destination destination, OptionValues options, Map<String, Set<String>> partitions)
            throws IOException {
        OptionChecks.refuse(
                options.dedupe
                        || options.columns != null
                        || !options.partitionBy.isEmpty()
                        || !options.zone.isEmpty()
                        || !options.hidden.isEmpty()
                        || !options.wholeFile
                        || options.expectedRows != null,
                "Optimizing keeps a table's rows, columns and partitions. To change those, sort the table onto itself.");
        try (WorkerPool workers = new WorkerPool(options.threads, options.executor)) {
            Optimization job = new Optimizations(destination, options, partitions, workers);
            if (destination instanceof CatalogTable.Optimizable table) {
                return table.optimize(job);
            }
            Location folder = destination.location();
            OptionChecks.refuse(
                    folder == null,
                    "Cannot optimize " + destination.name() + ", because there is no folder to read. Give a path.");
            if (!options.dryRun) {
                TablePlaces.recover(destination, new Listings());
            }
            return FolderOptimizer.run(requireNonNull(folder), job);
        }
    }

    @Override
    public TableLayout asked() {
        return options.layout();
    }

    @Override
    public Map<String, Set<String>> partitions() {
        return partitions;
    }

    @Override
    public boolean isDryRun() {
        return options.dryRun;
    }

    @Override
    public ReadContext context() {
        return ReadContext.of(options.limitAtMost()).withWorkers(workers).withTempDir(options.tempFolder());
    }

    @Override
    public int write(CatalogTable table, List<Input> inputs) throws IOException {
        OptionValues adding = options.copy();
        adding.mode = CommitMode.APPEND;
        Listings listings = new Listings();
        Job.Result result =
                InputJobs.run(table, LayoutChoice.resolve(adding, table, listings), listings, inputs, List.of(), 0);
        warnings.addAll(result.warnings());
        return result.mergedInputs();
    }

    @Override
    public int rewrite(List<Location> files, TableLayout layout, boolean wholeFolder, boolean storesPartitions)
            throws IOException {
        OptionValues replacing = options.copy();
        replacing.take(layout);
        replacing.zone = layout.zone();
        replacing.keepPartitionColumns = storesPartitions;
        replacing.mode = wholeFolder ? CommitMode.REPLACE : CommitMode.REPLACE_PARTITIONS;
        WriteReport report = InputJobs.run(destination, replacing, InputFiles.at(files));
        warnings.addAll(report.warnings());
        return report.mergedInputs();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }
}
