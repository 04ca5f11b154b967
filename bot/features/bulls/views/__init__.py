"""The parts that every card of Bulls and Cows is made of."""
