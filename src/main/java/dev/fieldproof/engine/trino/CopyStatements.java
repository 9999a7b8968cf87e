package dev.fieldproof.engine.trino;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.model.Namespace;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.CreateMaterializedView;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.DropMaterializedView;
import io.trino.sql.tree.DropView;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.Property;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.RefreshMaterializedView;
import io.trino.sql.tree.RenameMaterializedView;
import io.trino.sql.tree.RenameView;
import io.trino.sql.tree.ResetSession;
import io.trino.sql.tree.SetProperties;
import io.trino.sql.tree.SetSession;
import io.trino.sql.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rewrites the statements that a rehearsal's copy cannot take as they are. */
final class CopyStatements {
    private static final Set<String> FOLDERS = Set.of("location", "data_location");
    private static final NodeLocation AT = new NodeLocation(1, 1);

    private CopyStatements() {}

    /** Empty if the statement changes nothing that the copy has. */
    static Optional<String> rewrite(TrinoStatement statement, String catalog) {
        Namespace namespace = statement.namespace();
        return switch (statement.tree()) {
            case CreateTable s
            when namesFolder(s.getProperties()) ->
                format(new CreateTable(
                        AT,
                        s.getName(),
                        s.getElements(),
                        s.getSaveMode(),
                        withoutFolders(s.getProperties()),
                        s.getComment()));
            case CreateTableAsSelect s
            when namesFolder(s.getProperties()) ->
                format(new CreateTableAsSelect(
                        AT,
                        s.getName(),
                        s.getQuery(),
                        s.getSaveMode(),
                        withoutFolders(s.getProperties()),
                        s.isWithData(),
                        s.getColumnAliases(),
                        s.getComment()));
            case CreateView s when namesFolder(s.getProperties()) -> format(withoutFolders(s, s.isReplace()));
            // The local catalog has no materialized views. A plain one gives what the next refresh would.
            case CreateMaterializedView s ->
                format(new CreateView(
                        AT, s.getName(), s.getQuery(), s.isReplace(), s.getComment(), Optional.empty(), List.of()));
            case DropMaterializedView s -> format(new DropView(AT, s.getName(), s.isExists()));
            case RenameMaterializedView s -> format(new RenameView(AT, s.getSource(), s.getTarget()));
            case RefreshMaterializedView _ -> statement.asQuery().map(ParsedStatement::sql);
            case SetProperties s when s.getType() == SetProperties.Type.MATERIALIZED_VIEW -> Optional.empty();
            case SetSession s ->
                property(s.getName(), namespace, catalog)
                        .flatMap(name -> format(new SetSession(AT, name, s.getValue())));
            case ResetSession s ->
                property(s.getName(), namespace, catalog).flatMap(name -> format(new ResetSession(AT, name)));
            default -> Optional.of(statement.sql());
        };
    }

    /** Empty for a property of another catalog. */
    private static Optional<QualifiedName> property(QualifiedName name, Namespace source, String catalog) {
        if (name.getPrefix().isEmpty()) {
            return Optional.of(name);
        }
        return name.getParts().getFirst().equals(source.catalog())
                ? Optional.of(QualifiedName.of(catalog, name.getSuffix()))
                : Optional.empty();
    }

    static CreateView withoutFolders(CreateView view, boolean replace) {
        return new CreateView(
                AT,
                view.getName(),
                view.getQuery(),
                replace,
                view.getComment(),
                view.getSecurity(),
                withoutFolders(view.getProperties()));
    }

    private static boolean namesFolder(List<Property> properties) {
        return withoutFolders(properties).size() < properties.size();
    }

    private static List<Property> withoutFolders(List<Property> properties) {
        return properties.stream()
                .filter(property -> !FOLDERS.contains(Arguments.name(property.getName())))
                .toList();
    }

    private static Optional<String> format(Statement statement) {
        return Optional.of(SqlFormatter.formatSql(statement));
    }
}
