package dev.fieldproof.catalog;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.CatalogSettings;
import dev.fieldproof.base.ContextClassLoader;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Proxies;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Urls;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type.Kind;
import dev.fieldproof.storage.ObjectStore;
import io.trino.sql.tree.Relation;
import java.io.Closeable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.apache.commons.io.function.Uncheck;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RESTException;
import software.amazon.awssdk.core.exception.SdkException;

/** A REST, Glue, Hive or JDBC catalog, through Iceberg's own client. It lists and loads, and does nothing else. Names keep their case. */
public final class CatalogClient implements ListingCatalog, Lake, S3Settings.Vendor {
    private static final int LISTINGS_AT_ONCE = 8;

    private final CatalogSettings settings;
    private final ClassLoader jars;
    private final org.apache.iceberg.catalog.Catalog client;
    private final Grants grants;
    /** A level may have a dot in it, so the name that joins them cannot simply be split. */
    private final Map<String, Namespace> namespaces = new ConcurrentHashMap<>();

    private final Map<String, EnvironmentException> unlisted = new ConcurrentHashMap<>();

    /**
     * @param user the user's own way into the store, whose credentials are Glue's too
     * @param jars has the client, or the JDBC driver
     * @throws EnvironmentException that names the setting to change
     */
    public CatalogClient(CatalogSettings settings, S3Settings user, ClassLoader jars) {
        this.settings = settings;
        this.jars = jars;
        this.client = ask("connect to", () -> IcebergClients.start(settings, user, jars));
        this.grants = new Grants(user, this::locate, this::tablesIfAny);
    }

    public CatalogSettings.Type type() {
        return settings.type();
    }

    @Override
    public Lookup locate(TableName table) {
        return !table.catalog().equals(settings.name())
                ? new Absent()
                : ask("load " + table + " from", () -> load(table));
    }

    private Lookup load(TableName name) {
        try {
            // Only REST comes back from this; the others go on to read the file.
            Table table = client.loadTable(TableIdentifier.of(levels(name.schema()), name.table()));
            if (!(table instanceof HasTableOperations loaded)) {
                return new NotIceberg("it is a metadata table");
            }
            grants.put(name, Grant.of(table, Instant.now()));
            String file = loaded.operations().current().metadataFileLocation();
            return file == null ? new Failed("the catalog gives no metadata file for it") : new Found(file);
        } catch (LocatingFileIO.LocatedException located) {
            return new Found(located.metadataFile());
        } catch (NoSuchIcebergTableException e) {
            return new NotIceberg("it is not an Iceberg table");
        } catch (NoSuchTableException | NoSuchNamespaceException e) {
            return new Absent();
        } catch (NotFoundException e) {
            return new Damaged(Words.reason(e));
        }
    }

    @Override
    public List<String> catalogs() {
        return List.of(settings.name());
    }

    @Override
    public List<String> schemas(String catalog) {
        List<Namespace> found = new ArrayList<>();
        List<Namespace> level = children(Namespace.empty());
        while (!level.isEmpty()) {
            found.addAll(level);
            level = level.stream()
                    .filter(_ -> settings.hasNestedNamespaces())
                    .gather(Gatherers.mapConcurrent(LISTINGS_AT_ONCE, this::childrenIfAllowed))
                    .flatMap(List::stream)
                    .toList();
        }
        found.forEach(namespace -> namespaces.put(namespace.toString(), namespace));
        return found.stream().map(Object::toString).distinct().sorted().toList();
    }

    /** A refusal must not hide the other schemas, so it is kept for {@link #whyNotFullyListed}. */
    private List<Namespace> childrenIfAllowed(Namespace parent) {
        try {
            return children(parent);
        } catch (EnvironmentException e) {
            unlisted.put(parent.toString(), e);
            return List.of();
        }
    }

    private List<Namespace> children(Namespace parent) {
        // A server without nested namespaces may answer with the top level again.
        return ask("list the schemas of", () -> ((SupportsNamespaces) client).listNamespaces(parent)).stream()
                .filter(child -> child.length() > parent.length())
                .toList();
    }

    @Override
    public Optional<String> whyNotFullyListed(dev.fieldproof.model.Namespace schema) {
        return Optional.ofNullable(unlisted.get(schema.schema())).map(Throwable::getMessage);
    }

    @Override
    public List<Relation> relations(dev.fieldproof.model.Namespace schema) {
        Namespace namespace = levels(schema.schema());
        Map<String, Kind> kinds = new TreeMap<>();
        ask("list " + schema.schema() + " in", () -> {
            tables(namespace).forEach(name -> kinds.put(name, Kind.TABLE));
            try {
                icebergViews(namespace).forEach(view -> kinds.put(view, Kind.VIEW));
            } catch (RESTException | NoSuchNamespaceException _) {
                // A view has no files, so whoever looks for tables misses nothing.
            }
            return kinds;
        });
        return kinds.entrySet().stream()
                .map(kind -> new Relation(schema.relation(kind.getKey()), kind.getValue()))
                .toList();
    }

    private List<String> tables(Namespace namespace) {
        return type() == CatalogSettings.Type.GLUE
                ? IcebergClients.glueTables(
                        client, namespace, settings.properties().get("glue.id"))
                : client.listTables(namespace).stream()
                        .map(TableIdentifier::name)
                        .toList();
    }

    /** Glue and Hive list views among their tables, and Iceberg's client can only tell that those are not its tables. */
    @Override
    public List<TableName> views(dev.fieldproof.model.Namespace schema) {
        if (type() == CatalogSettings.Type.GLUE || type() == CatalogSettings.Type.HIVE) {
            return tablesIfAny(schema.schema()).stream()
                    .filter(name -> !(locate(name) instanceof Found))
                    .toList();
        }
        return ask("list the views of " + schema.schema() + " in", () -> icebergViews(levels(schema.schema()))).stream()
                .map(schema::relation)
                .toList();
    }

    private List<String> icebergViews(Namespace namespace) {
        try {
            return type() != CatalogSettings.Type.HIVE && client instanceof ViewCatalog views
                    ? Lists.transform(views.listViews(namespace), TableIdentifier::name)
                    : List.of();
        } catch (UnsupportedOperationException keepsNoViews) {
            return List.of();
        }
    }

    private List<TableName> tablesIfAny(String schema) {
        return ask("list " + schema + " in", () -> {
            try {
                return tables(levels(schema)).stream()
                        .map(new dev.fieldproof.model.Namespace(settings.name(), schema)::relation)
                        .toList();
            } catch (NoSuchNamespaceException e) {
                return List.of();
            }
        });
    }

    private Namespace levels(String schema) {
        return namespaces.getOrDefault(schema, Namespace.of(schema.split("\\.", -1)));
    }

    @Override
    public ListingCatalog catalog() {
        return this;
    }

    /** The first of three names is a namespace, unless it is the catalog's own. */
    @Override
    public dev.fieldproof.model.Namespace resolve(TableArgument.WholeSchema typed) {
        String outer = typed.catalog()
                .filter(first -> !first.equals(settings.name()))
                .map(first -> first + ".")
                .orElse("");
        return new dev.fieldproof.model.Namespace(settings.name(), outer + typed.schema());
    }

    @Override
    public TableName resolve(TableArgument.Named typed) {
        return resolve(new TableArgument.WholeSchema(typed.catalog(), typed.schema()))
                .relation(typed.table());
    }

    @Override
    public ObjectStore storeOf(TableName table, ObjectStore usersOwn) {
        return usersOwn.with(grants.of(table));
    }

    @Override
    public Optional<S3Settings> accessTo(String path) {
        return type() == CatalogSettings.Type.REST ? grants.byFolder().accessTo(path) : Optional.empty();
    }

    @Override
    public Map<String, String> propertiesFor(String path) {
        return type() == CatalogSettings.Type.REST ? grants.byFolder().propertiesFor(path) : Map.of();
    }

    @Override
    public void close() {
        Uncheck.run(((Closeable) client)::close);
    }

    /** The clients throw all kinds of exception, and Hive's finds its classes through the thread. */
    private <T> T ask(String action, Supplier<T> request) {
        try (var _ = new ContextClassLoader(jars)) {
            return request.get();
        } catch (UsageException e) {
            throw e;
        } catch (RuntimeException e) {
            Cancelled.throwIfInterrupted();
            throw new EnvironmentException(
                    "Cannot " + action + " " + settings + ": " + Words.reason(e) + "; " + advice(e) + proxyAdvice(), e);
        }
    }

    private String advice(RuntimeException failure) {
        return switch (type()) {
            case REST -> restAdvice(failure);
            case GLUE -> "check your AWS credentials and what they may access, --s3-region and --catalog-uri";
            case HIVE -> "check --catalog-uri, and that the metastore is version 2.3 or later";
            case JDBC -> "check --catalog-uri and FIELDPROOF_CATALOG_CREDENTIAL";
        };
    }

    private String restAdvice(RuntimeException failure) {
        // The AWS SDK fails when it finds no credentials to sign with.
        boolean refused = Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof NotAuthorizedException
                        || cause instanceof ForbiddenException
                        || cause instanceof SdkException);
        if (!refused) {
            return "check --catalog-uri and --warehouse";
        }
        return settings.usesSigV4()
                ? "check your AWS credentials and what they may access, and the catalog properties rest.signing-name and rest.signing-region"
                : "check FIELDPROOF_CATALOG_TOKEN or FIELDPROOF_CATALOG_CREDENTIAL, and what it may access";
    }

    private String proxyAdvice() {
        String uri = settings.uri().isEmpty() ? "https://glue.amazonaws.com" : settings.uri();
        return Urls.http(uri).map(Proxies.ofProcess()::advice).orElse("");
    }
}
