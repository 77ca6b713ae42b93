package dev.splitter.format.registry;

import dev.splitter.format.Event;
import dev.splitter.format.Field;
import dev.splitter.format.FieldTree;
import dev.splitter.format.registry.FramedReader.Delegate;
import dev.splitter.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The wanted fields of framed events. It notes them, and asks for the same of each schema's reader as that is met. */
final class FramedTree implements FieldTree {
    /** One reader's tree, with its fields in the order of {@link #wanted}. */
    static final class Replica {
        private final FieldTree tree;
        private Field[] fields;

        private Replica(FieldTree tree) {
            this.tree = tree;
            fields = new Field[] {tree.root()};
        }
    }

    private static final Field[] NOTHING_LOADED = {};

    private final FramedReader reader;
    private final int number;
    private final List<Wanted> wanted = new ArrayList<>();
    private @Nullable Replica last;
    private Field[] loaded = NOTHING_LOADED;

    FramedTree(FramedReader reader, int number) {
        this.reader = reader;
        this.number = number;
        wanted.add(new Wanted(0, 0, ""));
    }

    @Override
    public Field root() {
        return wanted.get(0);
    }

    @Override
    public void load(byte[] bytes, int start, Event event) {
        reader.load(this, bytes, start, event);
    }

    @Override
    public void loadContainer(Value container) {
        on(reader.current()).loadContainer(container);
    }

    @Override
    public long loadElement(Value array, long position) {
        return on(reader.current()).loadElement(array, position);
    }

    @Override
    public void clear() {
        if (last != null) {
            last.tree.clear();
        }
        loaded = NOTHING_LOADED;
    }

    /** The delegate's tree, whose fields this one reads from now on. */
    FieldTree on(Delegate delegate) {
        Replica replica = number < delegate.replicas.length ? delegate.replicas[number] : null;
        if (replica == null || replica.fields.length < wanted.size()) {
            replica = replay(delegate, replica == null ? new Replica(delegate.reader.newTree()) : replica);
        }
        if (loaded != replica.fields) {
            // Else each schema would keep its last event alive.
            clear();
            last = replica;
            loaded = replica.fields;
        }
        return replica.tree;
    }

    private Replica replay(Delegate delegate, Replica replica) {
        int replayed = replica.fields.length;
        replica.fields = Arrays.copyOf(replica.fields, wanted.size());
        for (Wanted field : wanted.subList(replayed, wanted.size())) {
            replica.fields[field.index] = replica.fields[field.parent].child(field.name);
        }
        delegate.replicas = Arrays.copyOf(delegate.replicas, Math.max(delegate.replicas.length, number + 1));
        delegate.replicas[number] = replica;
        return replica;
    }

    private final class Wanted implements Field {
        private final int index;
        private final int parent;
        private final String name;
        private final Map<String, Wanted> children = new HashMap<>();

        Wanted(int index, int parent, String name) {
            this.index = index;
            this.parent = parent;
            this.name = name;
        }

        @Override
        public Field child(String member) {
            return children.computeIfAbsent(member, unused -> {
                Wanted child = new Wanted(wanted.size(), index, member);
                wanted.add(child);
                return child;
            });
        }

        @Override
        public void read(Value into) {
            if (index < loaded.length) {
                loaded[index].read(into);
            } else {
                into.setMissing();
            }
        }

        @Override
        public byte @Nullable [] plainText() {
            return index < loaded.length ? loaded[index].plainText() : null;
        }

        @Override
        public int textStart() {
            return loaded[index].textStart();
        }

        @Override
        public int textEnd() {
            return loaded[index].textEnd();
        }

        @Override
        public double plainNumber() {
            return index < loaded.length ? loaded[index].plainNumber() : Double.NaN;
        }

        @Override
        public @Nullable Boolean plainBoolean() {
            return index < loaded.length ? loaded[index].plainBoolean() : null;
        }

        @Override
        public @Nullable Boolean hasPlainElement(byte[] literal, int length) {
            return index < loaded.length ? loaded[index].hasPlainElement(literal, length) : null;
        }
    }
}
