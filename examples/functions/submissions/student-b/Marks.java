public class Marks {
    static double mean(int[] marks) {
        if (marks.length == 0) {
            throw new IllegalArgumentException("no marks");
        }
        double sum = 0;
        for (int mark : marks) {
            sum += mark;
        }
        return sum / marks.length;
    }

    static boolean isPass(int mark) {
        return mark >= 50;
    }
}
