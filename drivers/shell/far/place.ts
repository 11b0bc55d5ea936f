/** Whether two reports of far-place.sh are from different containers, sandboxes or hosts. What only one has says nothing. */
export function isAnotherPlace(one = '', other = ''): boolean {
  const nameOf = (fact: string): string => fact.slice(0, fact.lastIndexOf('='));
  const known = new Map(one.split(' ').map((fact) => [nameOf(fact), fact]));
  return other.split(' ').some((fact) => (known.get(nameOf(fact)) ?? fact) !== fact);
}
