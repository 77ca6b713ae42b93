package dev.splitter.format.avro;

import dev.splitter.codegen.GeneratedClass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks a value's bytes in one pass and notes where the wanted fields are. A plan is interpreted until it has run
 * often, and is then compiled. Not for two threads.
 */
final class AvroScanner {
    private static final class Program {
        final AvroType type;
        final Step[] plan;
        int runs;

        PlanCompiler.@Nullable Compiled compiled;

        Program(AvroType type, Step[] plan) {
            this.type = type;
            this.plan = plan;
        }
    }

    private final Planner planner = new Planner();
    private final ScanLimits limits = new ScanLimits();
    private final Interpreter interpreter = new Interpreter(planner, limits);
    private final Map<AvroType, Program> programs = new HashMap<>();
    private final AvroField root;
    private @Nullable Program last;

    AvroScanner(AvroField root) {
        this.root = root;
    }

    /** Gives the value's end. Throws {@link Damage}, or refuses a value that is past a limit. */
    int scan(AvroType type, byte[] bytes, int at) {
        Program program = last != null && last.type == type ? last : switchTo(type);
        if (program.compiled != null) {
            try {
                limits.start(type);
                return program.compiled.run(bytes, at, 0);
            } catch (Damage withoutItsField) {
                // The interpreter meets the same damage, and knows the way to it.
            }
        }
        return interpret(program, bytes, at);
    }

    /** A measure of the last scan's work. */
    long viewSize() {
        return limits.viewSize();
    }

    private int interpret(Program program, byte[] bytes, int at) {
        limits.start(program.type);
        int end = interpreter.run(program.plan, bytes, at, 0);
        if (++program.runs == GeneratedClass.WARM_UP_EVENTS) {
            program.compiled = PlanCompiler.compile(program.plan, planner, limits, interpreter);
        }
        return end;
    }

    private Program switchTo(AvroType type) {
        last = programs.computeIfAbsent(type, unseen -> new Program(type, planner.plan(type, root)));
        return last;
    }
}
