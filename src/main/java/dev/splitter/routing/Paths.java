package dev.splitter.routing;

import dev.splitter.condition.ConditionPrinter;
import dev.splitter.condition.Operand;
import dev.splitter.condition.Operand.Path;
import dev.splitter.condition.Operand.Root;
import dev.splitter.json.BadEventException;
import dev.splitter.json.Field;
import dev.splitter.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compiles paths. The scan of an event or element finds a run of names. An index, or the key, starts a tree of fields
 * of its own, which is scanned only when a path through it is read.
 */
final class Paths {
    /** A tree of fields, and the source that scans it; none for a scope's own tree. */
    private record Tree(Field root, @Nullable Source scan) {}

    private record Start(Scope scope, Path path) {}

    private final Evaluation evaluation;
    private final Map<Start, Tree> trees = new HashMap<>();

    Paths(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    static String label(Operand operand, Scope scope) {
        String text = ConditionPrinter.brief(operand);
        if (operand instanceof Path path && path.root() == Root.ELEMENT) {
            boolean named = !path.steps().isEmpty() && path.steps().get(0) instanceof Operand.Name;
            return scope.label + (named ? text : text.substring(1));
        }
        return text;
    }

    Source compile(Path path, Scope scope) {
        return source(path, scope, evaluation.countsFor(label(path, scope)));
    }

    private Source source(Path path, Scope scope, @Nullable FieldCounts counts) {
        List<Operand.Step> steps = path.steps();
        int firstName = steps.size();
        while (firstName > 0 && steps.get(firstName - 1) instanceof Operand.Name) {
            firstName--;
        }
        Tree tree = tree(prefix(path, firstName), scope);
        Field field = tree.root();
        for (Operand.Step step : steps.subList(firstName, steps.size())) {
            field = field.child(((Operand.Name) step).name());
        }
        Field last = field;
        Source scan = tree.scan();
        if (scan == null) {
            return new Source.Computed(evaluation, scope, counts, last::read);
        }
        return new Source.Computed(evaluation, scope, counts, value -> {
            scan.peek();
            last.read(value);
        });
    }

    /** The tree at a path that is empty or ends in an index. */
    private Tree tree(Path path, Scope scope) {
        if (path.steps().isEmpty() && path.root() != Root.KEY) {
            return new Tree(scope.root, null);
        }
        Start start = new Start(scope, path);
        Tree tree = trees.get(start);
        if (tree == null) {
            Field root = new Field();
            evaluation.afterLargeEvent(root::clear);
            Consumer<JsonValue> scan = path.steps().isEmpty() ? unused -> scanKey(root) : element(path, scope, root);
            tree = new Tree(root, new Source.Computed(evaluation, scope, null, scan));
            trees.put(start, tree);
        }
        return tree;
    }

    private Consumer<JsonValue> element(Path path, Scope scope, Field root) {
        int last = path.steps().size() - 1;
        int index = ((Operand.Index) path.steps().get(last)).index();
        Source array = source(prefix(path, last), scope, null);
        return unused -> Elements.select(evaluation, array.read(Types.ARRAY), index, root);
    }

    private void scanKey(Field root) {
        byte[] key = evaluation.event().key();
        root.clear();
        if (key != null) {
            try {
                evaluation.scanner.scan(key, root);
            } catch (BadEventException notJson) {
                // A key need not be JSON; then it has no fields.
                root.clear();
            }
        }
    }

    private static Path prefix(Path path, int length) {
        return new Path(path.root(), path.steps().subList(0, length), path.offset());
    }
}
