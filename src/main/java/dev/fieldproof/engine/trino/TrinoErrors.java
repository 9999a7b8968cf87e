package dev.fieldproof.engine.trino;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.TextOffsets;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Outcome;
import io.trino.jdbc.$internal.client.ErrorInfo;
import io.trino.jdbc.$internal.client.ErrorLocation;
import io.trino.jdbc.$internal.client.FailureException;
import io.trino.jdbc.$internal.client.FailureInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells Trino's answer to a statement from a fault of the environment. JDBC's own API has no error names. */
final class TrinoErrors {
    private static final Set<String> ON_A_VALUE = Set.of(
            "CONSTRAINT_VIOLATION",
            "DIVISION_BY_ZERO",
            "GENERIC_USER_ERROR",
            "INVALID_CAST_ARGUMENT",
            "INVALID_FUNCTION_ARGUMENT",
            "JSON_INPUT_CONVERSION_ERROR",
            "JSON_VALUE_RESULT_ERROR",
            "PATH_EVALUATION_ERROR",
            "MERGE_TARGET_ROW_MULTIPLE_MATCHES",
            "NUMERIC_VALUE_OUT_OF_RANGE",
            "SUBQUERY_MULTIPLE_ROWS");

    private static final Set<String> CLUSTER_FAULTS = Set.of(
            "SERVER_STARTING_UP",
            "SERVER_SHUTTING_DOWN",
            "NO_NODES_AVAILABLE",
            "REMOTE_HOST_GONE",
            "TOO_MANY_REQUESTS_FAILED",
            "PAGE_TRANSPORT_ERROR",
            "PAGE_TRANSPORT_TIMEOUT",
            "QUERY_QUEUE_FULL",
            "CLUSTER_OUT_OF_MEMORY",
            "ADMINISTRATIVELY_KILLED",
            "ADMINISTRATIVELY_PREEMPTED");

    /** Exceptions of the clients by which Trino reaches its store and its catalog. A key that is missing is the table's fault. */
    private static final Pattern BACKEND_FAULT = Pattern.compile(String.join(
            "|",
            "java\\.net\\.(?!URISyntax|MalformedURL)\\w+",
            ".*\\.(SdkClientException|S3Exception|AmazonS3Exception|TTransportException)",
            "software\\.amazon\\.awssdk\\.services\\.s3\\.model\\.(?!NoSuchKey)\\w+",
            "software\\.amazon\\.awssdk\\.services\\.glue\\.model\\.(AccessDenied|InternalService|OperationTimeout|Throttling)Exception",
            "org\\.apache\\.iceberg\\.exceptions\\.(ServiceUnavailable|ServiceFailure|NotAuthorized)Exception",
            "org\\.apache\\.(hc|http)\\..*",
            "org\\.apache\\.iceberg\\.jdbc\\.UncheckedSQLException",
            "org\\.jdbi\\.v3\\.core\\.ConnectionException"));

    private TrinoErrors() {}

    /** @throws EnvironmentException if the statement itself is not to blame */
    static Outcome.Refused refusal(SQLException failure, String sql) {
        // A response that arrives whole but ends in the middle of a row is how Trino shows a corrupt page.
        if (Throwables.getRootCause(failure).getClass().getSimpleName().equals("JsonEOFException")) {
            String message = "Trino's answer breaks off in the middle of its rows";
            return new Outcome.Refused(
                    "MALFORMED_RESULT", "INTERNAL_ERROR", message, message, 0, Outcome.Origin.STATEMENT);
        }
        FailureInfo info = Throwables.getCausalChain(failure).stream()
                .filter(FailureException.class::isInstance)
                .map(link -> ((FailureException) link).getFailureInfo())
                .findFirst()
                .orElseThrow(() -> new EnvironmentException("Cannot reach Trino: " + Words.reason(failure), failure));
        List<FailureInfo> chain =
                Stream.iterate(info, Objects::nonNull, FailureInfo::getCause).toList();
        ErrorInfo error =
                requireNonNullElse(info.getErrorInfo(), new ErrorInfo(0, "GENERIC_INTERNAL_ERROR", "INTERNAL_ERROR"));
        String message = Strings.nullToEmpty(failure.getMessage())
                .replaceFirst("^Query failed \\(#\\w+\\): (io\\.trino\\.spi\\.TrinoException: )?", "");
        FailureInfo root = chain.getLast();
        String cause = requireNonNullElse(root.getMessage(), root.getType())
                .lines()
                .findFirst()
                .orElse("");
        int offset = offset(info.getErrorLocation(), sql);
        Outcome.Refused refused = new Outcome.Refused(
                error.getName(), type(error, root), message, cause, offset, origin(info, error.getName(), message));
        if (CLUSTER_FAULTS.contains(refused.name())) {
            throw new EnvironmentException("Trino cannot run queries now: " + refused.describe(), failure);
        }
        for (FailureInfo link : chain) {
            if (BACKEND_FAULT.matcher(link.getType()).matches()) {
                // Trino's part of the message and S3's can name the file, whose folder may be named after a partition
                // value.
                throw new EnvironmentException(
                        "Trino cannot use its object store or catalog: " + refused.name() + ": " + describeFault(link),
                        failure);
            }
        }
        return refused;
    }

    private static String describeFault(FailureInfo fault) {
        String message = requireNonNullElse(fault.getMessage(), fault.getType());
        if (!fault.getType().matches(".*(\\.s3\\.model\\.\\w+|S3Exception)")) {
            return message;
        }
        Matcher status = Pattern.compile("Status Code: (\\d+)").matcher(message);
        return "the store refused a request" + (status.find() ? " with the HTTP status " + status.group(1) : "");
    }

    static boolean failsOnValue(Outcome.Refused refusal) {
        return ON_A_VALUE.contains(refusal.name());
    }

    static boolean lacksType(Outcome.Refused refusal) {
        return refusal.name().equals("NOT_SUPPORTED") && refusal.message().contains("Cannot convert from Iceberg type");
    }

    static boolean declines(Outcome.Refused refusal) {
        return Set.of("PERMISSION_DENIED", "QUERY_REJECTED").contains(refusal.name())
                || refusal.type().equals("INSUFFICIENT_RESOURCES");
    }

    private static int offset(@Nullable ErrorLocation location, String sql) {
        return location == null ? 0 : TextOffsets.of(sql, location.getLineNumber(), location.getColumnNumber());
    }

    /** Only the analyzer points at a place in the statement, and it reads no row. A literal may have come from a row. */
    private static Outcome.Origin origin(FailureInfo info, String name, String message) {
        boolean analyzed = info.getErrorLocation() != null && !name.equals("INVALID_LITERAL");
        boolean namesOnlyAColumn = name.equals("CONSTRAINT_VIOLATION") && message.startsWith("NULL value not allowed");
        return analyzed || namesOnlyAColumn ? Outcome.Origin.STATEMENT : Outcome.Origin.POSSIBLY_DATA;
    }

    /** Trino calls a view invalid whatever went wrong beneath it, so the innermost error tells whose fault it is. */
    private static String type(ErrorInfo error, FailureInfo root) {
        return error.getName().equals("INVALID_VIEW") && root.getErrorInfo() != null
                ? root.getErrorInfo().getType()
                : error.getType();
    }
}
