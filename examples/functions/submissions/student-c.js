function mean(marks) {
  if (marks.length === 0) throw new Error("no marks");
  return marks.reduce((sum, mark) => sum + mark) / marks.length;
}

function isPass(mark) {
  return mark >= 50 && mark < 100;
}

console.log(mean([40, 80]), isPass(60));
