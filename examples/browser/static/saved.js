// The seats that this browser has taken, newest first: each is a key, and the invitation of its game.
export const savedSeats = () => JSON.parse(localStorage.seats ?? "[]");

export function forgetSeat(key) {
  localStorage.seats = JSON.stringify(savedSeats().filter((seat) => seat.key !== key));
}

export function saveSeat(seat) {
  if (savedSeats().some(({ key }) => key === seat.key)) return;
  localStorage.seats = JSON.stringify([seat, ...savedSeats()].slice(0, 30));
}
