package dev.splitter.routing;

import dev.splitter.condition.ConditionPrinter;
import dev.splitter.condition.Operand;
import dev.splitter.condition.Operand.Path;
import dev.splitter.condition.Operand.Root;
import dev.splitter.format.Field;
import dev.splitter.format.FieldTree;
import dev.splitter.format.FormatReader;
import dev.splitter.value.BadEventException;
import dev.splitter.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compiles paths, which tells the format the fields that are wanted. Loading an event or an element finds a run of
 * names. An index, the key or a call starts a tree of fields of its own, which is loaded only when a path through it is
 * read.
 */
final class PathCompiler {
    /** A tree of fields, and the operand that loads it; none for a scope's own tree. */
    private record Tree(FieldTree fields, @Nullable CompiledOperand loader) {}

    /** Steps from an origin, which is a {@link Root} or an {@link Operand.Call}. */
    private record Place(Scope scope, FormatReader reader, Object origin, List<Operand.Step> steps) {
        Place prefix(int length) {
            return new Place(scope, reader, origin, steps.subList(0, length));
        }
    }

    private final Evaluation evaluation;
    private final BiFunction<Operand, Scope, CompiledOperand> calls;
    private final Map<Place, Tree> trees = new HashMap<>();

    PathCompiler(Evaluation evaluation, BiFunction<Operand, Scope, CompiledOperand> calls) {
        this.evaluation = evaluation;
        this.calls = calls;
    }

    static String label(Operand operand, Scope scope) {
        String text = ConditionPrinter.brief(operand);
        if (operand instanceof Path path && path.root() == Root.ELEMENT) {
            boolean named = !path.steps().isEmpty() && path.steps().get(0) instanceof Operand.Name;
            return scope.label + (named ? text : text.substring(1));
        }
        return text;
    }

    CompiledOperand compile(Path path, Scope scope) {
        return compile(
                new Place(scope, evaluation.readerOf(path, scope), path.root(), path.steps()),
                evaluation.countsFor(label(path, scope)));
    }

    CompiledOperand compile(Operand.Selection selection, Scope scope) {
        return compile(
                new Place(scope, evaluation.json, selection.call(), selection.steps()),
                evaluation.countsFor(label(selection, scope)));
    }

    private CompiledOperand compile(Place place, @Nullable FieldCounts counts) {
        Scope scope = place.scope();
        List<Operand.Step> steps = place.steps();
        int firstName = steps.size();
        while (firstName > 0 && steps.get(firstName - 1) instanceof Operand.Name) {
            firstName--;
        }
        Tree tree = tree(place.prefix(firstName));
        Field field = tree.fields().root();
        for (Operand.Step step : steps.subList(firstName, steps.size())) {
            field = field.child(((Operand.Name) step).name());
        }
        Field last = field;
        CompiledOperand loader = tree.loader();
        if (loader == null) {
            return CompiledOperand.Computed.of(evaluation, scope, counts, last);
        }
        return new CompiledOperand.Computed(evaluation, scope, counts, value -> {
            loader.peek();
            last.read(value);
        });
    }

    /** The tree at an origin, or at steps that end in an index. */
    private Tree tree(Place place) {
        if (place.steps().isEmpty() && place.origin() instanceof Root origin && origin != Root.KEY) {
            return new Tree(place.scope().fields, null);
        }
        Tree tree = trees.get(place);
        if (tree == null) {
            FieldTree fields = place.reader().newTree();
            evaluation.afterLargeEvent(fields::clear);
            tree = new Tree(
                    fields, new CompiledOperand.Computed(evaluation, place.scope(), null, loader(place, fields)));
            trees.put(place, tree);
        }
        return tree;
    }

    private Consumer<Value> loader(Place place, FieldTree fields) {
        if (!place.steps().isEmpty()) {
            int last = place.steps().size() - 1;
            int index = ((Operand.Index) place.steps().get(last)).index();
            CompiledOperand array = compile(place.prefix(last), null);
            FormatReader reader = place.reader();
            return unused ->
                    ArrayElements.select(evaluation.budget, reader, array.read(TypeMasks.ARRAY), index, fields);
        }
        if (place.origin() instanceof Operand.Call call) {
            CompiledOperand result = calls.apply(call, place.scope());
            return unused -> loadContainer(result.read(TypeMasks.CONTAINER), fields);
        }
        return unused -> loadKey(fields);
    }

    private static void loadContainer(Value value, FieldTree fields) {
        if ((TypeMasks.of(value.type()) & TypeMasks.CONTAINER) == 0) {
            fields.clear();
        } else {
            fields.loadContainer(value);
        }
    }

    /** A text key that is not JSON has no fields. A key that is not in its stated format is an error. */
    private void loadKey(FieldTree fields) {
        byte[] key = evaluation.event().key();
        try {
            if (key == null) {
                fields.clear();
            } else {
                fields.load(key, 0, evaluation.event());
            }
        } catch (BadEventException bad) {
            if (evaluation.keys != null) {
                throw new BadEventException("the key is not in its key-format: " + bad.reason());
            }
            fields.clear();
        }
    }
}
