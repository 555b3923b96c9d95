/** The export writes this module. By method and request, the replies that never change. */
declare const answers: Map<string, string>;
export default answers;
