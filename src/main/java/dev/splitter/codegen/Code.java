package dev.splitter.codegen;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The instructions of one method of a {@link GeneratedClass}, which gives an int. They work on the JVM's operand stack.
 * The JIT compiler leaves a method of more than 8,000 bytes alone, so callers keep theirs below that.
 */
public final class Code {
    private final GeneratedClass<?> owner;
    private final String name;
    private final String descriptor;
    private final MethodVisitor out;
    private int variables;

    Code(GeneratedClass<?> owner, String name, String descriptor, MethodVisitor out) {
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.out = out;
        variables = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
    }

    /** A variable for an int. */
    public int newVariable() {
        return variables++;
    }

    public Code push(int number) {
        out.visitLdcInsn(number);
        return this;
    }

    /** Pushes the object itself. It must have the same type wherever it is pushed. */
    public <C> Code push(Class<C> type, C constant) {
        out.visitFieldInsn(Opcodes.GETSTATIC, owner.name(), owner.fieldOf(constant, type), Type.getDescriptor(type));
        return this;
    }

    public Code load(int variable) {
        out.visitVarInsn(Opcodes.ILOAD, variable);
        return this;
    }

    /** Variable 0 is {@code this}. */
    public Code loadObject(int variable) {
        out.visitVarInsn(Opcodes.ALOAD, variable);
        return this;
    }

    public Code store(int variable) {
        out.visitVarInsn(Opcodes.ISTORE, variable);
        return this;
    }

    /** An instruction of {@link Opcodes} that has no operand. */
    public Code apply(int opcode) {
        out.visitInsn(opcode);
        return this;
    }

    /** Calls the one method of this name. */
    public Code call(Class<?> type, String methodName) {
        Method method = method(type, methodName);
        int opcode = Modifier.isStatic(method.getModifiers())
                ? Opcodes.INVOKESTATIC
                : type.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        out.visitMethodInsn(
                opcode, Type.getInternalName(type), methodName, Type.getMethodDescriptor(method), type.isInterface());
        return this;
    }

    /** Calls a helper, for which {@code this} lies below the arguments. */
    public Code call(Code helper) {
        out.visitMethodInsn(Opcodes.INVOKESPECIAL, owner.name(), helper.name, helper.descriptor, false);
        return this;
    }

    public Code jump(int opcode, Label target) {
        out.visitJumpInsn(opcode, target);
        return this;
    }

    /** Takes an index, which must be that of one of the targets, and jumps there. */
    public Code jumpByIndex(Label[] targets) {
        out.visitTableSwitchInsn(
                0, targets.length - 2, targets[targets.length - 1], Arrays.copyOf(targets, targets.length - 1));
        return this;
    }

    public Code mark(Label label) {
        out.visitLabel(label);
        return this;
    }

    /** Returns the int on the stack, as the method's last instruction. */
    public void end() {
        out.visitInsn(Opcodes.IRETURN);
        out.visitMaxs(0, 0);
    }

    static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .reduce((first, second) -> {
                    throw new IllegalArgumentException(type.getName() + " has several methods named " + name);
                })
                .orElseThrow();
    }
}
