/* Embeds Lua as a game might: the collector is stopped, and the host collects between frames.
 * To log those calls:
 *
 *     GCTAP_WRAP='lua_gc:int(ptr,int,int)' gctap run -- lua-host */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 10 };

static const char frame_script[] = "sprites = {}\n"
                                   "for i = 1, 50000 do sprites[i] = {x = i, name = 's' .. i} end";

int main(void) {
    lua_State *lua = luaL_newstate();
    if (!lua) {
        fputs("lua-host: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    luaL_openlibs(lua);
    lua_gc(lua, LUA_GCSTOP, 0);
    int status = EXIT_SUCCESS;
    for (int frame = 1; frame <= FRAMES; frame++) {
        if (luaL_dostring(lua, frame_script)) {
            fprintf(stderr, "lua-host: %s\n", lua_tostring(lua, -1));
            status = EXIT_FAILURE;
            break;
        }
        lua_gc(lua, LUA_GCCOLLECT, 0);
        printf("frame %d: %d KiB live\n", frame, lua_gc(lua, LUA_GCCOUNT, 0));
    }
    lua_close(lua);
    return status;
}
