package dev.fieldproof.engine.worker;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.model.Scan;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An engine in a child process that is asked for a scan in SQL. */
public interface SqlWorkerProvider extends WorkerProvider {
    /** All that follows {@code SELECT}. */
    String selection(Scan scan);

    @Override
    default Request request(Scan scan) {
        return query("SELECT " + selection(scan));
    }

    /** Each branch of the union keeps its own filter, which the engine pushes down. */
    @Override
    default Optional<Request> union(List<Scan> scans) {
        return Optional.of(query(IntStream.range(0, scans.size())
                .mapToObj(i -> "(SELECT " + i + ", " + selection(scans.get(i)) + ")")
                .collect(joining(" UNION ALL "))));
    }

    private static Request query(String sql) {
        return new Request(WorkerCall.request("read").put("sql", sql), sql);
    }
}
