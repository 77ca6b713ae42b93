package dev.splitter.format.avro;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISUB;

import dev.splitter.codegen.Code;
import dev.splitter.codegen.GeneratedClass;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Turns a plan into a class that makes the calls that the {@link Interpreter} would, with no loop over the steps. What is
 * too deep for the thread's stack or too large for one class is handed to the interpreter.
 */
final class PlanCompiler {
    interface Compiled {
        /** As {@link Interpreter#run}, but damage does not learn its field. */
        int run(byte[] bytes, int at, int depth);
    }

    // The parameters of every method.
    private static final int BYTES = 1;
    private static final int AT = 2;
    private static final int DEPTH = 3;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_BRANCHES = 50;

    /** A step takes up to two of the class's constants. */
    private static final int MAX_STEPS = GeneratedClass.MAX_CONSTANTS / 2;

    /** Few enough that the JIT compiler inlines all that a method calls. */
    private static final int STEPS_A_METHOD = 40;

    private final GeneratedClass<Compiled> generated =
            new GeneratedClass<>(MethodHandles.lookup(), Compiled.class, "run");
    private final IdentityHashMap<Step[], Code> methods = new IdentityHashMap<>();
    private final Deque<Runnable> unwritten = new ArrayDeque<>();
    private final Planner planner;
    private final ScanLimits limits;
    private final Interpreter interpreter;
    private int stepsLeft = MAX_STEPS;

    private PlanCompiler(Planner planner, ScanLimits limits, Interpreter interpreter) {
        this.planner = planner;
        this.limits = limits;
        this.interpreter = interpreter;
    }

    static Compiled compile(Step[] plan, Planner planner, ScanLimits limits, Interpreter interpreter) {
        PlanCompiler compiler = new PlanCompiler(planner, limits, interpreter);
        Code entry = compiler.generated.implementation();
        compiler.plan(entry, plan, 0);
        entry.load(AT).end();
        while (!compiler.unwritten.isEmpty()) {
            compiler.unwritten.remove().run();
        }
        return compiler.generated.instantiate();
    }

    /** Passes a value that lies so many levels below the method's own. */
    private void plan(Code code, Step[] plan, int level) {
        if (plan.length == 0) {
            return;
        }
        if (plan.length == 1 && plan[0].pass != null) {
            pass(code, plan[0].pass);
            return;
        }
        Code method = methods.get(plan);
        method = method == null ? reserve(plan) : method;
        if (method == null) {
            interpret(code, plan, level).store(AT);
        } else {
            depth(code.loadObject(0).loadObject(BYTES).load(AT), level)
                    .call(method)
                    .store(AT);
        }
    }

    /** A method that is written later, since a type may contain itself. Null if there is no room for it. */
    private @Nullable Code reserve(Step[] plan) {
        Step[] joined = ScalarRun.joinIn(plan);
        int weight = Arrays.stream(joined).mapToInt(PlanCompiler::weight).sum();
        if (weight > stepsLeft) {
            return null;
        }
        stepsLeft -= weight;
        Code method = generated.helper();
        methods.put(plan, method);
        unwritten.add(() -> {
            Label shallow = new Label();
            method.load(DEPTH).push(MAX_DEPTH).jump(IF_ICMPLT, shallow);
            interpret(method, plan, 0).apply(IRETURN).mark(shallow);
            steps(method, joined, 0);
        });
        return method;
    }

    private static int weight(Step step) {
        return step.pass != null ? 1 : 2 + Math.min(step.plans.length, MAX_BRANCHES);
    }

    /** Writes the steps from this one on; those that the method has no room for go into the next. */
    private void steps(Code code, Step[] plan, int first) {
        int index = first;
        for (int weight = 0; index < plan.length && weight < STEPS_A_METHOD; index++) {
            step(code, plan[index]);
            weight += weight(plan[index]);
        }
        if (index == plan.length) {
            code.load(AT).end();
        } else {
            Code rest = generated.helper();
            code.loadObject(0).loadObject(BYTES).load(AT).load(DEPTH).call(rest).end();
            steps(rest, plan, index);
        }
    }

    private void step(Code code, Step step) {
        if (step.pass != null) {
            pass(code, step.pass);
        } else if (step.hasItems()) {
            items(code, step);
        } else if (step.type.kind == Kind.RECORD) {
            plan(code, planner.inner(step, 0), step.path.size());
        } else if (step.plans.length < 2 || step.plans.length > MAX_BRANCHES) {
            interpret(code, new Step[] {step}, 0).store(AT);
        } else {
            union(code, step);
        }
    }

    private static void pass(Code code, Pass pass) {
        code.push(Pass.class, pass)
                .loadObject(BYTES)
                .load(AT)
                .call(Pass.class, "over")
                .store(AT);
    }

    private void union(Code code, Step step) {
        Label[] branches = Stream.generate(Label::new).limit(step.plans.length).toArray(Label[]::new);
        Label done = new Label();
        code.loadObject(BYTES)
                .load(AT)
                .push(branches.length)
                .push(String.class, "branch")
                .call(Varints.class, "readIndex");
        code.loadObject(BYTES).load(AT).call(Varints.class, "end").store(AT);
        code.jumpByIndex(branches);
        for (int branch = 0; branch < branches.length; branch++) {
            code.mark(branches[branch]);
            code.push(ScanLimits.class, limits)
                    .push(AvroType.class, step.type.parts[branch])
                    .push(1);
            depth(code, step.path.size()).call(ScanLimits.class, "admit");
            plan(code, planner.inner(step, branch), step.path.size());
            code.jump(GOTO, done);
        }
        code.mark(done);
    }

    private void items(Code code, Step step) {
        int level = step.path.size() + 1;
        int head = code.newVariable();
        int left = code.newVariable();
        Label block = new Label();
        Label item = new Label();
        Label done = new Label();
        code.mark(block)
                .loadObject(BYTES)
                .load(AT)
                .apply(DUP)
                .store(head)
                .call(Blocks.class, "endOfHead")
                .store(AT);
        code.push(ScanLimits.class, limits)
                .push(AvroType.class, step.type)
                .loadObject(BYTES)
                .load(head)
                .load(AT);
        depth(code, level)
                .call(ScanLimits.class, "admitBlock")
                .apply(DUP)
                .store(left)
                .jump(IFEQ, done);
        code.mark(item);
        if (step.type.kind == Kind.MAP) {
            entry(code, step, level);
        } else {
            plan(code, planner.inner(step, 0), level);
        }
        code.load(left).push(1).apply(ISUB).apply(DUP).store(left).jump(IFGT, item);
        code.jump(GOTO, block).mark(done);
    }

    private void entry(Code code, Step map, int level) {
        int key = code.newVariable();
        int end = code.newVariable();
        Label done = new Label();
        code.loadObject(BYTES)
                .load(AT)
                .apply(DUP)
                .store(key)
                .call(Varints.class, "endOfSized")
                .store(AT);
        if (map.looksForKeys()) {
            Label unwanted = new Label();
            code.push(Interpreter.class, interpreter)
                    .push(Step.class, map)
                    .loadObject(BYTES)
                    .load(key)
                    .load(AT);
            depth(code, level)
                    .call(Interpreter.class, "runIfWanted")
                    .apply(DUP)
                    .store(end)
                    .jump(IFEQ, unwanted);
            code.load(end).store(AT).jump(GOTO, done).mark(unwanted);
        }
        plan(code, planner.inner(map, 0), level);
        code.mark(done);
    }

    private Code interpret(Code code, Step[] plan, int level) {
        code.push(Interpreter.class, interpreter)
                .push(Step[].class, plan)
                .loadObject(BYTES)
                .load(AT);
        return depth(code, level).call(Interpreter.class, "run");
    }

    private static Code depth(Code code, int level) {
        return code.load(DEPTH).push(level).apply(IADD);
    }
}
