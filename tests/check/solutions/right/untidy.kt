// Right, but it prints, keeps a global and has a main that reads its input.
var holes = 0

class Solution {
    fun solution(key: Array<IntArray>, lock: Array<IntArray>): Boolean {
        println("true 1")
        holes += lock.sumOf { row -> row.count { it == 0 } }
        val bumps = key.indices.flatMap { r -> key.indices.filter { key[r][it] == 1 }.map { r to it } }
        val turns = generateSequence(bumps) { it.map { (r, c) -> c to key.lastIndex - r } }.take(4)
        val offsets = -key.size until lock.size
        return turns.any { turned ->
            offsets.any { top -> offsets.any { left -> fits(turned, lock, top, left) } }
        }
    }

    private fun fits(bumps: List<Pair<Int, Int>>, lock: Array<IntArray>, top: Int, left: Int): Boolean {
        var filled = 0
        for ((r, c) in bumps) {
            when (lock.getOrNull(top + r)?.getOrNull(left + c)) {
                1 -> return false
                0 -> filled++
            }
        }
        return filled == holes
    }
}

fun main() = println(readln())
