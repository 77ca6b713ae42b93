const TOKEN = "splitter.token";

export const rememberToken = (token) => sessionStorage.setItem(TOKEN, token);

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

class ApiError extends Error {
  constructor(status, { message, details = [] }) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

async function request(method, path, body, type) {
  const headers = {};
  if (type) headers["Content-Type"] = type;
  if (hasToken()) headers.Authorization = `Bearer ${encodeURIComponent(sessionStorage.getItem(TOKEN))}`;
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { method, headers, body });
    answer = await response.json();
  } catch {
    throw new ApiError(0, { message: "The console's server does not answer. Check that it is still running." });
  }
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

export const get = (path) => request("GET", path);

export const post = (path, body = {}) => request("POST", path, JSON.stringify(body), "application/json");

export const remove = (path) => request("DELETE", path);

/** Sends a file as the bytes that it is. Checking its size here spares the wait for the server's refusal. */
export async function upload(path, file, limit) {
  if (file.size > limit) {
    throw new ApiError(413, { message: `The file is larger than the limit of ${limit / 2 ** 20} MB.` });
  }
  return request("POST", `${path}?file=${encodeURIComponent(file.name)}`, file, "application/octet-stream");
}
