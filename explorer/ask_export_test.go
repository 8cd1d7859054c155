package explorer

// Relaxed is the method that treats a game as too large for the exact proof.
const Relaxed = relaxed
