package dev.splitter.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;

/** Makes the requests that the page makes. */
final class ConsoleClient {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Answer(int status, JsonNode body) {
        String message() {
            return body.path("message").asText();
        }
    }

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI address;

    ConsoleClient(ConsoleServer server) {
        address = server.address();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address.resolve(path));
    }

    Answer get(String path) {
        return answer(request("api/" + path));
    }

    Answer delete(String path) {
        return answer(request("api/" + path).DELETE());
    }

    Answer post(String path, Object body) {
        return upload(path, JSON.valueToTree(body).toString());
    }

    Answer upload(String path, String text) {
        return upload(path, text.getBytes(UTF_8));
    }

    Answer upload(String path, byte[] bytes) {
        return answer(request("api/" + path).POST(BodyPublishers.ofByteArray(bytes)));
    }

    Answer answer(HttpRequest.Builder request) {
        HttpResponse<String> response = send(request);
        try {
            return new Answer(response.statusCode(), JSON.readTree(response.body()));
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + response.body(), e);
        }
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
