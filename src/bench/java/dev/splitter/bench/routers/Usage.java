package dev.splitter.bench.routers;

import dev.splitter.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What processes have used so far, from Linux's {@code /proc}.
 *
 * @param nanos the time of this reading
 * @param cpuNanos user and system time together
 * @param threads those that are alive, by id
 */
record Usage(long nanos, long cpuNanos, Map<String, ThreadTime> threads) {
    private static final String PEAK_RESIDENT = "VmHWM:";

    record ThreadTime(String kind, long cpuNanos) {}

    static Usage of(List<ChildProcess> processes) throws IOException {
        long nanos = System.nanoTime();
        long cpu = processes.stream().mapToLong(Usage::cpuNanos).sum();
        Map<String, ThreadTime> threads = new HashMap<>();
        for (ChildProcess process : processes) {
            try (DirectoryStream<Path> tasks = Files.newDirectoryStream(proc(process, "task"))) {
                tasks.forEach(task -> readThread(task, threads));
            }
        }
        return new Usage(nanos, cpu, threads);
    }

    static long cpuNanos(ChildProcess process) {
        process.requireAlive();
        return ProcessHandle.of(process.pid())
                .flatMap(handle -> handle.info().totalCpuDuration())
                .orElseThrow()
                .toNanos();
    }

    static long peakResidentBytes(List<ChildProcess> processes) throws IOException {
        long kibibytes = 0;
        for (ChildProcess process : processes) {
            kibibytes += Files.readAllLines(proc(process, "status")).stream()
                    .filter(line -> line.startsWith(PEAK_RESIDENT))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        }
        return kibibytes << 10;
    }

    double coresSince(Usage earlier) {
        return (double) (cpuNanos - earlier.cpuNanos) / (nanos - earlier.nanos);
    }

    /** CPU nanoseconds by kind of thread. */
    Map<String, Long> byKindSince(Usage earlier) {
        Map<String, Long> spent = new HashMap<>();
        threads.forEach((id, now) -> {
            ThreadTime before = earlier.threads.get(id);
            spent.merge(now.kind, now.cpuNanos - (before == null ? 0 : before.cpuNanos), Long::sum);
        });
        return spent;
    }

    private static void readThread(Path task, Map<String, ThreadTime> threads) {
        try {
            String times = Files.readString(task.resolve("schedstat"));
            threads.put(
                    task.getFileName().toString(),
                    new ThreadTime(
                            kind(Files.readString(task.resolve("comm"))),
                            Long.parseLong(times.substring(0, times.indexOf(' ')))));
        } catch (IOException ended) {
            // The process's total still holds its time.
        }
    }

    private static String kind(String name) {
        if (name.contains("CompilerThre")) {
            return "JIT";
        }
        return name.startsWith("GC ") || name.startsWith("G1 ")
                ? "GC"
                : name.replaceAll("[\\d#]", "").strip();
    }

    private static Path proc(ChildProcess process, String file) {
        return Path.of("/proc", Long.toString(process.pid()), file);
    }
}
