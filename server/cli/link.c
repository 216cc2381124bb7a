#include "server/cli/link.h"

#include <stdio.h>
#include <stdlib.h>

void link_print(const web_url *server_url, const token_secret *secret, const caller *claims) {
    char *token = token_issue(secret, claims);
    printf("%s/%s%s#token=%s\n", server_url->text, claims->world[0] ? "w/" : "", claims->world,
           token);
    free(token);
}
