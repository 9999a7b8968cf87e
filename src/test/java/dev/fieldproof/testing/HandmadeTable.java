package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A table made with Iceberg's own API and no engine, so that a test decides what each footer says. */
public final class HandmadeTable implements TableOperations {
    /** The footer that matches a new table, whose columns are the integers a, b and c. */
    public static final String ABC = "optional int32 a = 1; optional int32 b = 2; optional int32 c = 3;";

    public static final String ABC_WITHOUT_IDS = "optional int32 a; optional int32 b; optional int32 c;";

    private final FileIO io;
    private final String location;
    private TableMetadata current;
    private String metadataFile;
    private int files;

    public HandmadeTable(FileIO io, String folder, int formatVersion) {
        this.io = io;
        this.location = folder + "/" + UUID.randomUUID();
        Schema schema = new Schema(
                Types.NestedField.optional(1, "a", Types.IntegerType.get()),
                Types.NestedField.optional(2, "b", Types.IntegerType.get()),
                Types.NestedField.optional(3, "c", Types.IntegerType.get()));
        commit(
                null,
                TableMetadata.newTableMetadata(
                        schema, PartitionSpec.unpartitioned(), location, Map.of("format-version", "" + formatVersion)));
    }

    public Table api() {
        return new BaseTable(this, "handmade");
    }

    public String metadataFile() {
        return metadataFile;
    }

    /** Commits a file of one row of NULLs, with these fields in Parquet's own notation. */
    public DataFile append(String fields) {
        return append(describe(parquet(fields)));
    }

    public DataFile append(DataFiles.Builder file) {
        DataFile built = file.build();
        api().newAppend().appendFile(built).commit();
        return built;
    }

    /** Stores the bytes, and gives a manifest entry for them that is not yet committed. */
    public DataFiles.Builder describe(byte[] bytes) {
        String path = location + "/data/" + ++files + " é+%20.parquet";
        write(path, bytes);
        return DataFiles.builder(current.spec())
                .withPath(path)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(bytes.length)
                .withRecordCount(1);
    }

    /** Stores a deletion vector for a data file's first row. It is not yet committed. */
    public DeleteFile vectorFor(String dataFile) throws IOException {
        BaseDVFileWriter writer = new BaseDVFileWriter(
                OutputFileFactory.builderFor(api(), 0, 0)
                        .format(FileFormat.PUFFIN)
                        .build(),
                _ -> PositionDeleteIndex.empty());
        try (writer) {
            writer.delete(dataFile, 0, current.spec(), null);
        }
        return writer.result().deleteFiles().getFirst();
    }

    public void mapNames() {
        mapNames(NameMappingParser.toJson(MappingUtil.create(current.schema())));
    }

    public void mapNames(String json) {
        api().updateProperties().set("schema.name-mapping.default", json).commit();
    }

    /** Expires all snapshots but the last, and prunes the schemas that only they used. */
    public void prune() {
        api().expireSnapshots()
                .expireOlderThan(Long.MAX_VALUE)
                .cleanExpiredMetadata(true)
                .deleteWith(_ -> {})
                .commit();
    }

    /** Commits a stored file of one key as an equality delete. */
    public void deleteByEquality(DataFile keys, int fieldId) {
        api().newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(api().spec())
                        .ofEqualityDeletes(fieldId)
                        .withPath(keys.location())
                        .withFileSizeInBytes(keys.fileSizeInBytes())
                        .withRecordCount(1)
                        .build())
                .commit();
    }

    public byte[] read(String path) {
        try (InputStream in = io.newInputFile(path).newStream()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void write(String path, byte[] bytes) {
        try (OutputStream out = io.newOutputFile(path).createOrOverwrite()) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] parquet(String fields) {
        MessageType schema = MessageTypeParser.parseMessageType("message table {" + fields + "}");
        try {
            Path file = Files.createTempFile("handmade", ".parquet");
            try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withConf(new PlainParquetConfiguration())
                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                    .withType(schema)
                    .build()) {
                writer.write(new SimpleGroup(schema));
            }
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadataFile = metadataFileLocation("%05d-%s.metadata.json".formatted(++files, UUID.randomUUID()));
        String json = TableMetadataParser.toJson(next);
        write(metadataFile, json.getBytes(UTF_8));
        current = TableMetadataParser.fromJson(metadataFile, json);
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        return location + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(location, Map.of());
    }
}
