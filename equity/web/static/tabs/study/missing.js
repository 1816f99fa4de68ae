// Why a part of a player's study is not there, where the study itself does not say.

export function whyMissing(game, study, seat) {
  const player = study.players[seat];
  const who = `Player ${seat + 1}`;
  const hands = Object.keys(player.combos).length;
  const hasOneBoard = game.family === "flop" && !study.left_out.length;
  const noNextCard = !Object.keys(player.next_card).length;
  const noHoldings = !Object.keys(player.made_hands).length;
  return [
    hands === 1 && `Equity by hand is left out, since ${who} has only one hand.`,
    hands === 0 && game.family === "flop" && `Equity by hand, its distribution and the hands that can call are left out, since ${who} has too many hands to list.`,
    hasOneBoard && noHoldings && "Holdings are left out until the flop is dealt.",
    hasOneBoard && noNextCard && `Next cards and outs are left out ${study.board ? "on the river, since no card is to come" : "until the flop is dealt"}.`,
    game.family !== "flop" && noNextCard && `Next cards are left out, since ${who} has none to come.`,
    study.break_even === null && "The hands that can call are left out until you give the pot and the amount to call.",
  ].filter(Boolean);
}
