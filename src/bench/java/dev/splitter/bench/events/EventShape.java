package dev.splitter.bench.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Made-up events of a web shop. The fields that {@link TenRules} name lie on both sides of a large event's bulk. */
public enum EventShape {
    /** About 500 bytes. */
    SMALL,
    /** About 4 KB: a small event with a basket and a comment. */
    LARGE;

    private static final List<String> KINDS = words(
            "page_view page_view page_view page_view click click search add_to_cart purchase purchase refund error sign_up");
    private static final List<String> COUNTRIES = words("US US US DE FR GB IN BR JP NL");
    private static final List<String> TIERS = words("free free free free plus plus gold");
    private static final List<String> SECTIONS = words("catalog catalog catalog offers account help checkout");
    private static final List<String> SYSTEMS = words("android ios windows macos linux");
    private static final List<String> CHANNELS = words("direct search search social email partner");
    private static final List<String> WORDS = words("oak linen steel lamp chair kettle blanket compact folding warm"
            + " delivery arrived quickly colour matches picture would order again kitchen garden sturdy light");

    /** The same seed gives the same events. */
    public List<byte[]> generate(int count, long seed) {
        return events(seed)
                .limit(count)
                .map(event -> event.toString().getBytes(UTF_8))
                .toList();
    }

    public List<JsonNode> trees(int count, long seed) {
        return events(seed).limit(count).toList();
    }

    private Stream<JsonNode> events(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> event(random));
    }

    private ObjectNode event(Random random) {
        String kind = pick(random, KINDS);
        ObjectNode event = JsonNodeFactory.instance.objectNode();
        event.put("id", uuid(random))
                .put("event", kind)
                .put(
                        "sent_at",
                        Instant.ofEpochMilli(1_750_000_000_000L + random.nextInt(86_400_000))
                                .toString())
                .put("session", uuid(random));
        event.putObject("user")
                .put("id", random.nextInt(10_000_000))
                .put("tier", pick(random, TIERS))
                .put("country", pick(random, COUNTRIES));
        if (this == LARGE) {
            addBasket(random, event.putArray("items"));
            event.put("comment", sentence(random, 60 + random.nextInt(80)));
        }
        event.putObject("page")
                .put("path", "/" + pick(random, SECTIONS) + "/" + pick(random, WORDS) + "/" + random.nextInt(100_000))
                .put("title", sentence(random, 4))
                .put("referrer", "https://www.example.com/" + pick(random, SECTIONS))
                .put("load_ms", 50 + (int) (random.nextExponential() * 1000));
        event.putObject("device")
                .put("os", pick(random, SYSTEMS))
                .put(
                        "agent",
                        "Mozilla/5.0 AppleWebKit/537.36 Chrome/" + (120 + random.nextInt(20)) + ".0 Safari/537.36")
                .put("bot", random.nextInt(25) == 0);
        event.put("channel", pick(random, CHANNELS));
        event.putArray("tags").add(pick(random, WORDS)).add(random.nextInt(8) == 0 ? "promo" : pick(random, WORDS));
        if (kind.equals("purchase") || kind.equals("refund")) {
            event.put("amount", random.nextInt(150_000) / 100.0).put("currency", "EUR");
        }
        return event;
    }

    private static void addBasket(Random random, ArrayNode items) {
        for (int left = 8 + random.nextInt(9); left > 0; left--) {
            items.addObject()
                    .put("sku", uuid(random))
                    .put("name", sentence(random, 5))
                    .put("price", random.nextInt(20_000) / 100.0)
                    .put("quantity", 1 + random.nextInt(4))
                    .put("in_stock", random.nextBoolean())
                    .put("image", "https://images.example.com/products/" + uuid(random) + ".jpg")
                    .putObject("seller")
                    .put("id", random.nextInt(50_000));
        }
    }

    private static String sentence(Random random, int words) {
        return Stream.generate(() -> pick(random, WORDS)).limit(words).collect(joining(" "));
    }

    private static String uuid(Random random) {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
