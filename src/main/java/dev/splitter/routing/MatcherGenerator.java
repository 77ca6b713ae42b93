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

/** Writes out the branches, and the junctions and negations in them, as code that calls each test. */
final class MatcherGenerator {
    private static final int FIRST_ONLY = 1;

    /** For each branch. A junction whose parts would go past this is called as it is. */
    private static final int MAX_PARTS = 100;

    private final Code code;
    private int partsLeft = MAX_PARTS;

    private MatcherGenerator(Code code) {
        this.code = code;
    }

    /** Each branch has a method, since the JIT compiler inlines only so much into one. The mask stays on the stack. */
    static Matcher generate(List<BooleanSupplier> branches) {
        GeneratedClass<Matcher> generated = new GeneratedClass<>(MethodHandles.lookup(), Matcher.class, "match");
        Code match = generated.implementation().push(0);
        Label done = new Label();
        for (int index = 0; index < branches.size(); index++) {
            Code branch = generated.helper();
            new MatcherGenerator(branch).test(branches.get(index));
            branch.end();
            Label next = new Label();
            match.loadObject(0)
                    .load(FIRST_ONLY)
                    .call(branch)
                    .push(index)
                    .apply(ISHL)
                    .apply(IOR);
            match.load(FIRST_ONLY).jump(IFEQ, next).apply(DUP).jump(IFNE, done).mark(next);
        }
        match.mark(done).end();
        return generated.instantiate();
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
