// Right, but it prints, keeps statics, and has a package, a main and a Korean name.
package kakao.blind2020;

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class 자물쇠와열쇠 {
    static int holes;
    static List<Bump> bumps = new ArrayList<>();

    static class Bump {
        int row, col;
    }

    public static void main(String[] args) {
        System.out.println(new Scanner(System.in).nextInt());
    }

    boolean solution(int[][] key, int[][] lock) {
        System.out.println("true 1");
        int m = key.length;
        for (int[] row : lock) for (int cell : row) holes += 1 - cell;
        for (int at = 0; at < m * m; at++) {
            Bump bump = new Bump();
            bump.row = at / m;
            bump.col = at % m;
            if (key[bump.row][bump.col] == 1) bumps.add(bump);
        }
        for (int turn = 0; turn < 4; turn++) {
            for (int top = -m; top < lock.length; top++)
                for (int left = -m; left < lock.length; left++) if (fits(lock, top, left)) return true;
            for (Bump bump : bumps) {
                int row = bump.row;
                bump.row = bump.col;
                bump.col = m - 1 - row;
            }
        }
        return false;
    }

    static boolean fits(int[][] lock, int top, int left) {
        int filled = 0;
        for (Bump bump : bumps) {
            int r = top + bump.row, c = left + bump.col;
            if (Math.min(r, c) < 0 || Math.max(r, c) >= lock.length) continue;
            if (lock[r][c] == 1) return false;
            filled++;
        }
        return filled == holes;
    }
}
