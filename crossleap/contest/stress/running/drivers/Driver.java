package crossleap; // so that no class of the solution hides one that is used here

import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Calls a method of Solution on JSON arguments, one a line, and writes what it returns as JSON. */
class Driver {
    private static String input;
    private static int at = 0;

    public static void main(String[] names) throws Throwable {
        input = new String(System.in.readAllBytes(), "UTF-8");
        long given = input.lines().filter(line -> !line.isBlank()).count();
        Class<?> solution = Class.forName("Solution");
        Method method = Arrays.stream(solution.getDeclaredMethods())
            .filter(one -> one.getName().equals(names[0]) && one.getParameterCount() == given)
            .max(Comparator.comparing(one -> Modifier.isPublic(one.getModifiers())))
            .orElseThrow(() -> new NoSuchMethodException("Solution." + names[0]));
        Object[] arguments = Arrays.stream(method.getGenericParameterTypes()).map(Driver::read).toArray();
        Constructor<?> constructor = solution.getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            // The answer goes to a file, so that the method may print what it likes.
            Object answer = method.invoke(constructor.newInstance(), arguments);
            Files.writeString(Path.of(System.getenv("OUTPUT_PATH")), written(answer));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static char peek() {
        while (Character.isWhitespace(input.charAt(at)) || input.charAt(at) == ',') at++;
        return input.charAt(at);
    }

    private static Object read(Type type) {
        if (peek() == '[') return readList(type);
        if (peek() == '"') {
            String text = input.substring(at + 1, input.indexOf('"', at + 1));
            at += text.length() + 2;
            return type == char.class || type == Character.class ? (Object) text.charAt(0) : text;
        }
        int first = at;
        while (at < input.length() && ",] \r\n".indexOf(input.charAt(at)) < 0) at++;
        String word = input.substring(first, at);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == boolean.class || type == Boolean.class) return Boolean.valueOf(word);
        return Integer.valueOf(word);
    }

    private static Object readList(Type type) {
        boolean isArray = type instanceof Class;
        Type inner = isArray
            ? ((Class<?>) type).getComponentType()
            : ((ParameterizedType) type).getActualTypeArguments()[0];
        List<Object> items = new ArrayList<>();
        for (at++; peek() != ']'; ) items.add(read(inner));
        at++;
        if (!isArray) return items;
        Object array = Array.newInstance((Class<?>) inner, items.size());
        for (int place = 0; place < items.size(); place++) Array.set(array, place, items.get(place));
        return array;
    }

    private static String written(Object value) {
        if (value instanceof Collection) return written(((Collection<?>) value).toArray());
        if (value instanceof String || value instanceof Character) return "\"" + value + "\"";
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int place = 0; place < Array.getLength(value); place++) items.add(written(Array.get(value, place)));
        return items.toString();
    }
}
