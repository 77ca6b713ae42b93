package dev.splitter.codegen;

import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A hidden class that implements an interface of one method. No text of a rule or a schema enters its code. It is
 * unloaded once its instance is unreachable.
 */
public final class GeneratedClass<T> {
    /** The events that are interpreted before a class is worth making. A preview or a test never gets that far. */
    public static final int WARM_UP_EVENTS = 5_000;

    /** One method sets them all, and a method has at most 64 KiB. */
    public static final int MAX_CONSTANTS = 2_800;

    private static final String OBJECT = Type.getInternalName(Object.class);

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final Lookup lookup;
    private final Class<T> contract;
    private final Method method;
    private final String name;
    private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();
    private final List<Object> constants = new ArrayList<>();
    private final List<Class<?>> constantTypes = new ArrayList<>();
    private int helpers;

    /** The class lies in the package of the lookup, and may use what that package keeps to itself. */
    public GeneratedClass(Lookup lookup, Class<T> contract, String methodName) {
        this.lookup = lookup;
        this.contract = contract;
        method = Code.method(contract, methodName);
        name = Type.getInternalName(lookup.lookupClass()) + "$Generated";
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, OBJECT, new String[] {
            Type.getInternalName(contract)
        });
    }

    /** The interface's method. Its parameters are the variables from 1 on. */
    public Code implementation() {
        return code(Opcodes.ACC_PUBLIC, method.getName());
    }

    /** Another method with the same parameters and result. */
    public Code helper() {
        return code(Opcodes.ACC_PRIVATE, "helper" + helpers++);
    }

    public T instantiate() {
        writeConstructor();
        writeConstants();
        writer.visitEnd();
        try {
            Class<?> hidden = lookup.defineHiddenClassWithClassData(writer.toByteArray(), constants, true)
                    .lookupClass();
            return contract.cast(hidden.getConstructor().newInstance());
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("cannot define " + name, impossible);
        }
    }

    String name() {
        return name;
    }

    /** The name of the static field that holds this object. */
    String fieldOf(Object constant, Class<?> type) {
        return field(indexes.computeIfAbsent(constant, unseen -> {
            constants.add(constant);
            constantTypes.add(type);
            return constants.size() - 1;
        }));
    }

    private static String field(int index) {
        return "constant" + index;
    }

    private Code code(int access, String methodName) {
        String descriptor = Type.getMethodDescriptor(method);
        return new Code(this, methodName, descriptor, writer.visitMethod(access, methodName, descriptor, null, null));
    }

    private void writeConstructor() {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    /** Fields and not dynamic constants: Java 17 does not compile a method while one of those is unresolved. */
    private void writeConstants() {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        Code calls = new Code(this, "<clinit>", "()V", code);
        for (int index = 0; index < constants.size(); index++) {
            Type type = Type.getType(constantTypes.get(index));
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, field(index), type.getDescriptor(), null, null);
            calls.call(MethodHandles.class, "lookup");
            code.visitLdcInsn(DEFAULT_NAME);
            code.visitLdcInsn(type);
            calls.push(index).call(MethodHandles.class, "classDataAt");
            code.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
            code.visitFieldInsn(Opcodes.PUTSTATIC, name, field(index), type.getDescriptor());
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }
}
