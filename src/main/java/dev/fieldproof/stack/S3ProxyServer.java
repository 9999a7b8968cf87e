package dev.fieldproof.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The embedded store: S3Proxy in a JVM of its own, on a folder. */
record S3ProxyServer(List<Path> jars, Path cache) {
    private static final List<String> TUNING =
            List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    ChildProcess start(Host host, Path folder, StoreServer store) throws IOException {
        Path objects = folder.resolve("objects");
        Disk.folder(objects.resolve(StoreServer.BUCKET));
        Path properties = Disk.writeProperties(
                folder.resolve("s3proxy.properties"),
                Map.of(
                        "s3proxy.endpoint", store.endpoint().toString(),
                        "s3proxy.authorization", "aws-v2-or-v4",
                        "s3proxy.identity", store.keys().accessKey(),
                        "s3proxy.credential", store.keys().secretKey(),
                        "s3proxy.ignore-unknown-headers", "true",
                        "jclouds.provider", "filesystem-nio2",
                        "jclouds.identity", "unused",
                        "jclouds.credential", "unused",
                        "jclouds.filesystem.basedir", objects.toString()));
        Path logging = Disk.write(folder.resolve("logback.xml"), Disk.resourceText("logback.xml"));
        List<String> arguments = new ArrayList<>(TUNING);
        arguments.addAll(List.of("-cp", Host.classPath(jars)));
        arguments.addAll(Host.classArchive("s3proxy", cache, arguments));
        arguments.addAll(List.of(
                "-Dlogback.configurationFile=" + logging,
                "org.gaul.s3proxy.Main",
                "--properties",
                properties.toString()));
        return ChildProcess.start(
                "S3Proxy", host, folder, Host.java(folder.resolve("s3proxy.args"), arguments), Map.of());
    }
}
