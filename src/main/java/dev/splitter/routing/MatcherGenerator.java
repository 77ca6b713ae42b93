package dev.splitter.routing;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.POP;

import dev.splitter.codegen.Code;
import dev.splitter.codegen.GeneratedClass;
import dev.splitter.routing.CompiledBranches.Matcher;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.objectweb.asm.Label;

/** Writes out the branches, and the junctions and negations in them, as one method that calls each test. */
final class MatcherGenerator {
    private static final int FIRST_ONLY = 1;

    /** A junction whose parts would go past this is called as it is. */
    private static final int MAX_PARTS = 300;

    private final Code code;
    private int partsLeft = MAX_PARTS;

    private MatcherGenerator(Code code) {
        this.code = code;
    }

    static Matcher generate(List<BooleanSupplier> branches) {
        GeneratedClass<Matcher> generated = new GeneratedClass<>(MethodHandles.lookup(), Matcher.class, "match");
        new MatcherGenerator(generated.implementation()).branches(branches);
        return generated.instantiate();
    }

    /** The mask lies on the stack throughout. */
    private void branches(List<BooleanSupplier> branches) {
        Label done = new Label();
        code.push(0);
        for (int index = 0; index < branches.size(); index++) {
            Label next = new Label();
            test(branches.get(index));
            code.push(index).apply(ISHL).apply(IOR);
            code.load(FIRST_ONLY).jump(IFEQ, next).apply(DUP).jump(IFNE, done).mark(next);
        }
        code.mark(done).end();
    }

    /** Pushes 1 or 0. */
    private void test(BooleanSupplier test) {
        if (test instanceof Junction junction && junction.parts().size() <= partsLeft) {
            partsLeft -= junction.parts().size();
            Label decided = new Label();
            code.push(junction.decisive() ? 0 : 1);
            for (BooleanSupplier part : junction.parts()) {
                code.apply(DUP).jump(junction.decisive() ? IFNE : IFEQ, decided).apply(POP);
                test(part);
            }
            code.mark(decided);
        } else if (test instanceof Negation negation && partsLeft > 0) {
            partsLeft--;
            test(negation.test());
            code.push(1).apply(IXOR);
        } else {
            code.push(BooleanSupplier.class, test).call(BooleanSupplier.class, "getAsBoolean");
        }
    }
}
