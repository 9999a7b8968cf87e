package dev.fieldproof.engine;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server that runs SQL on Iceberg tables, and that has been seen to answer. */
public interface Engine {

    /** @param version as the engine gives it, which a vendor may extend: {@code 476-e.2} */
    record ServerInfo(String version, String user) {
        /** The release number that the version starts with, or zero. */
        public int release() {
            Matcher number = Pattern.compile("\\d{1,6}").matcher(version);
            return number.lookingAt() ? Integer.parseInt(number.group()) : 0;
        }
    }

    /**
     * What a source has around a table, as far as a rehearsal needs it.
     *
     * @param views the query of each that reads the table, after the ones that it reads
     * @param standIns for each other relation that is read, a query with its columns and no rows
     * @param untried why views that may be in use are not among these, each as a clause
     * @param notes on views that do not count
     */
    record DependentViews(
            Map<TableName, ParsedStatement> views,
            Map<TableName, ParsedStatement> standIns,
            List<String> untried,
            List<String> notes) {}

    Endpoint endpoint();

    ServerInfo server();

    Dialect dialect();

    /**
     * @param tag what the statements are for, such as {@code audit}; an operator sees it
     * @param healthCheck runs now and then during a slow statement, and throws if waiting is of no use
     */
    Session open(String tag, Runnable healthCheck);

    default Session open(String tag) {
        return open(tag, () -> {});
    }

    /** The views that read a table, and what these and the statements read besides. It reads no row and changes nothing. */
    DependentViews viewsOn(TableName table, List<ParsedStatement> statements);

    default Namespace resolve(TableArgument.WholeSchema typed) {
        return new Namespace(
                dialect().fold(typed.catalog().orElse(endpoint().catalog())),
                dialect().fold(typed.schema()));
    }

    default TableName resolve(TableArgument.Named typed) {
        return resolve(new TableArgument.WholeSchema(typed.catalog(), typed.schema()))
                .relation(dialect().fold(typed.table()));
    }
}
