package dev.splitter.bench.routers;

import java.util.List;

/** A flight recording of the process that the events pass through. */
final class Profile {
    /** A recording from launch pays for the recorder's start before the measured part. */
    static final List<String> JVM_OPTIONS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:StartFlightRecording=name=launch");

    private Profile() {}

    static void start(RunningRouter router) {
        router.worker().jcmd("JFR.start name=measured settings=profile");
    }

    static void stop(RunningRouter router) {
        router.worker()
                .jcmd("JFR.stop name=measured filename=\"" + router.directory().resolve("profile.jfr") + "\"");
    }
}
