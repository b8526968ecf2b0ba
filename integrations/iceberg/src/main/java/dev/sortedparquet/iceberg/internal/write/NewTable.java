package dev.sortedparquet.iceberg.internal.write;

import static java.util.Objects.requireNonNull;

import dev.sortedparquet.encoding.InvalidInputException;
import dev.sortedparquet.iceberg.internal.files.IcebergCalls;
import dev.sortedparquet.iceberg.internal.schema.Layouts;
import dev.sortedparquet.iceberg.internal.schema.NewSchema;
import dev.sortedparquet.iceberg.internal.schema.ParquetFields;
import dev.sortedparquet.iceberg.internal.schema.Term;
import dev.sortedparquet.layout.spi.TableLayout;
import dev.sortedparquet.table.spi.CommitRequest;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** A table that appears together with its first rows. If it does not, closing drops a namespace that was made for it. */
public final class NewTable implements Closeable {
    private final Catalog catalog;
    private final TableIdentifier identifier;
    private final Map<String, String> properties;
    private final String name;
    private @Nullable Transaction transaction;
    private boolean madeNamespace;

    public NewTable(Catalog catalog, TableIdentifier identifier, Map<String, String> properties, String name) {
        this.catalog = catalog;
        this.identifier = identifier;
        this.properties = properties;
        this.name = name;
    }

    public static int formatVersion(Map<String, String> properties, String name) {
        return (int) Layouts.number(properties, TableProperties.FORMAT_VERSION, 2, name);
    }

    Table stage(CommitRequest request) throws IOException {
        TableLayout layout = requireNonNull(TableLayout.of(request.layout()));
        Schema schema = NewSchema.of(request.schema().fields(), formatVersion(properties, name));
        Map<String, Term> partitions = Layouts.partitions(layout, request.schema());
        Map<String, String> all = new HashMap<>(properties);
        if (layout.fileBytes() < Long.MAX_VALUE) {
            all.put(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Long.toString(layout.fileBytes()));
        }
        all.putAll(Layouts.clustering(layout, request.schema()));
        PartitionSpec spec = specOf(schema, partitions);
        Transaction staged = IcebergCalls.call("Cannot make " + name, () -> {
            // The commit would find this out only after it had written its manifests.
            TableMetadataParser.Codec.fromName(all.getOrDefault(
                    TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT));
            makeNamespace();
            return catalog.buildTable(identifier, schema)
                    .withPartitionSpec(spec)
                    .withSortOrder(Layouts.order(schema, Layouts.keys(layout, request.schema())))
                    .withProperties(all)
                    .createTransaction();
        });
        transaction = staged;
        if (!ParquetFields.of(staged.table().schema().asStruct(), ParquetFields.Use.STORE)
                .equals(request.schema().fields())) {
            throw new InvalidInputException(
                    "Cannot make " + name
                            + ": the catalog gives its columns other ids or types. Make it with the catalog's own tools, and append to it.");
        }
        // This refuses a table that could be made, but never added to.
        Layouts.of(staged.table(), name);
        return staged.table();
    }

    private PartitionSpec specOf(Schema schema, Map<String, Term> partitions) throws InvalidInputException {
        try {
            PartitionSpec spec = Layouts.spec(schema, partitions);
            // Manifests are Avro, whose names are narrower.
            AvroSchemaUtil.convert(spec.partitionType(), "partition");
            return spec;
        } catch (RuntimeException e) {
            throw new InvalidInputException("Cannot make " + name + ": Iceberg does not allow these partitions ("
                    + e.getMessage() + "). Rename the columns, or partition otherwise.");
        }
    }

    void commit() {
        Table staged = requireNonNull(transaction).table();
        Snapshot first = staged.currentSnapshot();
        List<ManifestFile> manifests = first.allManifests(staged.io());
        try {
            transaction.commitTransaction();
        } catch (AlreadyExistsException e) {
            // Iceberg leaves them in the folder of the table that won. A request that was repeated can have lost to
            // itself.
            if (load().map(winner -> winner.snapshot(first.snapshotId())).isEmpty()) {
                manifests.forEach(manifest -> staged.io().deleteFile(manifest.path()));
                staged.io().deleteFile(first.manifestListLocation());
            }
            throw e;
        }
        madeNamespace = false;
    }

    Optional<Table> load() {
        return catalog.tableExists(identifier) ? Optional.of(catalog.loadTable(identifier)) : Optional.empty();
    }

    @Override
    public void close() {
        try {
            if (madeNamespace) {
                ((SupportsNamespaces) catalog).dropNamespace(identifier.namespace());
            }
        } catch (RuntimeException e) {
            // Another job has put a table in it, or the failure that ends this one will say what is wrong.
        }
        madeNamespace = false;
    }

    private void makeNamespace() {
        try {
            if (catalog instanceof SupportsNamespaces namespaces
                    && !namespaces.namespaceExists(identifier.namespace())) {
                namespaces.createNamespace(identifier.namespace());
                madeNamespace = true;
            }
        } catch (AlreadyExistsException e) {
            // Another job has just made it.
        }
    }
}
